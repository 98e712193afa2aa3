"""The client's side of TLS, from bytes to bytes. It touches no socket, so it never blocks."""

import os
import ssl

from throng._errors import Error

_RECORD_BYTES = 16384


def make_context(ca_file: str | os.PathLike[str] | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=None if ca_file is None else os.fspath(ca_file))
    except OSError as error:
        raise ValueError(f"{ca_file}: cannot read it as certificates in PEM form") from error
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    return context


class Tls:
    def __init__(self, context: ssl.SSLContext, host: str, address: str) -> None:
        self._address = address
        self._received = ssl.MemoryBIO()
        self._to_send = ssl.MemoryBIO()
        self._session = context.wrap_bio(self._received, self._to_send, server_hostname=host)
        self.is_established = False

    def encrypt(self, clear: bytearray) -> bytes:
        """Takes all of `clear` once the handshake is done, and gives what must be sent."""
        try:
            self._shake_hands()
            while clear:
                del clear[:self._session.write(bytes(clear[:_RECORD_BYTES]))]
        except ssl.SSLError as error:
            self._raise_unless_waiting(error)
        return self._to_send.read()

    def decrypt(self, sealed: bytes, clear: bytearray) -> None:
        self._received.write(sealed)
        try:
            self._shake_hands()
            while record := self._session.read(_RECORD_BYTES):
                clear += record
        except ssl.SSLError as error:
            self._raise_unless_waiting(error)

    def _shake_hands(self) -> None:
        if not self.is_established:
            self._session.do_handshake()
            self.is_established = True

    def _raise_unless_waiting(self, error: ssl.SSLError) -> None:
        # If the server has closed, the socket will tell.
        if isinstance(error, (ssl.SSLWantReadError, ssl.SSLZeroReturnError)):
            return
        if isinstance(error, ssl.SSLCertVerificationError):
            raise Error(f"the certificate of {self._address} is not trusted: "
                        f"{error.verify_message}") from error
        hint = "" if self.is_established else "; check that the server has TLS"
        raise Error(f"TLS with {self._address} failed: {error.reason}{hint}",
                    retry=self.is_established) from error
