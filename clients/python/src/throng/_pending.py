"""The answer that a batch, a request or a command will have, and the wait for it."""

import math
import time
from collections.abc import Callable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Pending(Generic[Answer]):
    """Each call that queues something gives one. It is safe to throw one away."""

    def __init__(self, poll: Callable[[float], None]) -> None:
        self._poll = poll
        #: None until it has come.
        self.answer: Answer | None = None

    def wait(self, timeout: float | None = None) -> Answer:
        """Polls the client until the answer has come, so it is not for use in a callback.

        Raises what `Client.poll` does, or TimeoutError after `timeout` seconds. The batch or the
        request is then still on its way, and may be waited for again.
        """
        end = math.inf if timeout is None else time.monotonic() + timeout
        while self.answer is None:
            self._poll(end - time.monotonic())
            if self.answer is None and time.monotonic() >= end:
                raise TimeoutError(f"no answer came within {timeout} s")
        return self.answer
