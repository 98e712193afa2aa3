"""A relay between clients and a test's server, which loses bytes and cuts connections on cue."""

import contextlib
import select
import socket
import threading


class Proxy:
    """It serves one connection at a time, and keeps its port while the server's changes."""

    def __init__(self, test, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        #: Gives, for a new connection, how many bytes pass up and down before it is cut.
        self.allowance = lambda: (None, None)
        #: While set, the server's bytes are thrown away.
        self.is_mute = False
        self._is_ending = False
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        test.addCleanup(self._end)

    def _end(self):
        self._is_ending = True
        self._thread.join()
        self._listener.close()

    def _run(self):
        while not self._is_ending:
            if select.select([self._listener], [], [], 0.02)[0]:
                host, port = self._server.address.split(":")
                with contextlib.suppress(OSError), self._listener.accept()[0] as near:
                    with socket.create_connection((host, int(port))) as far:
                        self._relay(near, far)

    def _relay(self, near, far):
        left = dict(zip((near, far), self.allowance()))
        for end in left:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while not self._is_ending:
            for source in select.select([near, far], [], [], 0.02)[0]:
                block = source.recv(65536)[:left[source]]
                if not block:
                    return
                if source is near:
                    far.sendall(block)
                elif not self.is_mute:
                    near.sendall(block)
                if left[source] is not None:
                    left[source] -= len(block)
                    if left[source] == 0:
                        return
