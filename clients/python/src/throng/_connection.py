"""One connection to a server, as messages. Only `wait_for_any` and a look-up ever block."""

import contextlib
import os
import selectors
import socket
import time
from collections.abc import Sequence

from throng import v1
from throng._endpoint import Endpoint
from throng._errors import Error
from throng._frames import frame, take_message

_BLOCK_BYTES = 64 << 10
# One read takes no more, so that a flood cannot keep the caller from its own work.
_MOST_BLOCKS = 16

# `select` fails on high descriptors, and the other selectors each need a descriptor of their own.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Connection:
    """It begins to connect at once. After an Error, only `close` may be called."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._address = endpoint.address
        self._tls = endpoint.begin_tls()
        self._untried = endpoint.candidates()
        self._is_connecting = True
        self._has_heard = False
        # What waits to be encrypted, what waits for the socket, and what waits to be parsed.
        self._clear = bytearray()
        self._outgoing = bytearray()
        self._incoming = bytearray()
        # Raised once all that came before it has been taken, as that may hold a refusal.
        self._ending: Error | None = None
        self._dial()

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def wants_to_write(self) -> bool:
        return self._is_connecting or bool(self._outgoing) or (
            bool(self._clear) and (self._tls is None or self._tls.is_established))

    def send(self, message: v1.ClientMessage) -> None:
        """Only queues: `flush` does the writing."""
        self._clear += frame(message)

    def flush(self) -> None:
        if self._ending or not self._is_connected():
            return
        if self._tls:
            self._outgoing += self._tls.encrypt(self._clear)
        else:
            self._outgoing += self._clear
            self._clear.clear()
        try:
            while self._outgoing:
                del self._outgoing[:self._socket.send(self._outgoing)]
        except BlockingIOError:
            pass
        except OSError:
            # What the server said before it closed is still to be read, and reading finds the end.
            self._outgoing.clear()

    def read(self) -> bool:
        """Takes what the socket holds, for `receive`. False if that was nothing."""
        blocks = 0
        try:
            while blocks < _MOST_BLOCKS and not self._ending and self._is_connected():
                self._take_block(self._socket.recv(_BLOCK_BYTES))
                blocks += 1
        except BlockingIOError:
            pass
        except OSError as error:
            self._ending = self._loss(f"lost the connection to {self._address}: {error.strerror}")
        except Error as error:
            self._ending = error
        return blocks > 0

    def receive(self) -> v1.ServerMessage | None:
        """The next whole message of those that have been read."""
        message = take_message(self._incoming, self._address)
        if message is None and self._ending:
            raise self._ending
        return message

    def close(self) -> None:
        if self._is_connecting:
            self._endpoint.note_failure(self._candidate)
        self._socket.close()

    def finish(self) -> None:
        """Writes what it can without waiting, and closes."""
        with contextlib.suppress(Error):
            self.flush()
            # Closing with bytes unread resets the connection, which may lose what was just sent.
            self.read()
        self.close()

    def _take_block(self, block: bytes) -> None:
        if not block:
            raise self._loss(f"{self._address} closed the connection")
        if self._tls:
            self._tls.decrypt(block, self._incoming)
        else:
            self._incoming += block
        self._has_heard = self._has_heard or bool(self._incoming)

    def _loss(self, message: str) -> Error:
        hint = "" if self._has_heard else "; check the port, and whether it wants TLS"
        return Error(message + hint, retry=True)

    def _is_writable(self) -> bool:
        with _Selector() as selector:
            selector.register(self._socket, selectors.EVENT_WRITE)
            return bool(selector.select(0))

    def _dial(self) -> None:
        family, address = self._candidate = self._untried.pop(0)
        try:
            self._socket = socket.socket(family, socket.SOCK_STREAM)
        except OSError as error:
            return self._dial_next(error)
        try:
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket.connect(address)
        except BlockingIOError:
            pass
        except OSError as error:
            self._socket.close()
            self._dial_next(error)

    def _dial_next(self, cause: OSError) -> None:
        self._endpoint.note_failure(self._candidate)
        if not self._untried:
            raise self._endpoint.unreachable(cause) from cause
        self._dial()

    def _is_connected(self) -> bool:
        if self._is_connecting and self._is_writable():
            if code := self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                self._socket.close()
                self._dial_next(OSError(code, os.strerror(code)))
            else:
                self._is_connecting = False
                self._endpoint.note_success()
        return not self._is_connecting


def wait_for_any(connections: Sequence[Connection], seconds: float) -> None:
    """Until one may have something to do, or the time is up."""
    if not connections:
        return time.sleep(seconds)
    with _Selector() as selector:
        for connection in connections:
            writing = selectors.EVENT_WRITE if connection.wants_to_write else 0
            selector.register(connection, selectors.EVENT_READ | writing)
        selector.select(seconds)
