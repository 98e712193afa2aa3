"""Where a server is, and how far it is trusted. It serves all attempts at one address."""

import math
import socket
import ssl
import time
from typing import Any

from throng._errors import Error
from throng._tls import Tls

Candidate = tuple[socket.AddressFamily, tuple[Any, ...]]

# A look-up may block, so it is repeated only when no address has answered for this long.
_LOOK_UP_AGAIN_AFTER_S = 10.0


class Endpoint:
    def __init__(self, address: str, context: ssl.SSLContext | None) -> None:
        host, _, port = address.rpartition(":")
        if host.startswith("[") and host.endswith("]"):
            host = host[1:-1]
        if not host or not port.isdecimal() or not 0 < int(port) < 65536:
            raise ValueError(f"'{address}' is not an address; write HOST:PORT")
        self.address = address
        self._host = host
        self._port = int(port)
        self._context = context
        self._candidates: list[Candidate] = []
        self._failing_since = math.inf

    def candidates(self) -> list[Candidate]:
        """The host's addresses, in the order in which to try them."""
        if not self._candidates or time.monotonic() - self._failing_since > _LOOK_UP_AGAIN_AFTER_S:
            self._failing_since = math.inf
            try:
                found = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
                self._candidates = [(entry[0], entry[4]) for entry in found]
            except OSError as error:
                if not self._candidates:
                    raise self.unreachable(error) from error
        return list(self._candidates)

    def note_success(self) -> None:
        self._failing_since = math.inf

    def note_failure(self, candidate: Candidate) -> None:
        """Puts it last, so that an address that never answers cannot hide the others."""
        self._candidates.sort(key=lambda each: each == candidate)
        self._failing_since = min(self._failing_since, time.monotonic())

    def unreachable(self, cause: OSError) -> Error:
        return Error(f"cannot connect to {self.address}: {cause.strerror}", retry=True)

    def begin_tls(self) -> Tls | None:
        return Tls(self._context, self._host, self.address) if self._context else None
