"""What a client and a cluster share: the ways to poll, and use in a `with`."""

import time
from abc import ABC, abstractmethod
from typing import TypeVar

from throng._link import Link, wait_for_links
from throng._turn import Turn

_Self = TypeVar("_Self", bound="Poller")


class Poller(ABC):
    def __init__(self) -> None:
        self._turn = Turn()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def poll(self, timeout: float = 0.0) -> None:
        """Sends and takes what it can, and waits up to `timeout` seconds if nothing has come.

        Raises an Error for a failure that connecting again would not mend; for a cluster, in any
        zone. It is then of no more use.
        """
        end = time.monotonic() + timeout
        with self._turn:
            while not self._exchange() and (left := end - time.monotonic()) > 0:
                wait_for_links(self._links(), left)

    def poll_for(self, seconds: float) -> None:
        """Polls for all of that time, and at least once."""
        end = time.monotonic() + seconds
        self.poll(seconds)
        while (left := end - time.monotonic()) > 0:
            self.poll(left)

    def settle(self, timeout: float) -> bool:
        """Polls until all that was queued is answered, which gives True, or time is up.

        A cluster also waits to know its zones, and for what was given to their clients.
        """
        end = time.monotonic() + timeout
        while not self._is_settled():
            self.poll(end - time.monotonic())
            if time.monotonic() >= end:
                break
        return self._is_settled()

    @abstractmethod
    def close(self) -> None:
        """It does not wait."""

    @abstractmethod
    def _exchange(self) -> bool:
        """A poll with no wait. False if nothing happened that the game could notice."""

    @abstractmethod
    def _links(self) -> list[Link]:
        """Those that it waits on, and whose failure is its own."""

    @abstractmethod
    def _is_settled(self) -> bool:
        """Whether nothing awaits an answer or a callback."""

    def _raise_failure(self) -> None:
        for link in self._links():
            if link.failure:
                raise link.failure.with_traceback(None)
