"""When to connect again, when to ping, and when to give a silent server up. Times are seconds."""

import math
import random

_FIRST_PAUSE_S = 0.05
_LONGEST_PAUSE_S = 2.0
# With several workers to ask, a long pause would add much to a failover.
_LONGEST_PAUSE_WITH_CHOICE_S = 0.25


class BackOff:
    def __init__(self) -> None:
        self.retry_at = -math.inf
        self._pause = _FIRST_PAUSE_S
        # The module's own generator may be seeded by a game that counts on its sequence.
        self._random = random.Random()

    def fail(self, now: float, has_choice: bool) -> None:
        # Many clients that lose one server do not all come back at the same moment.
        self.retry_at = now + self._random.uniform(self._pause / 2, self._pause)
        longest = _LONGEST_PAUSE_WITH_CHOICE_S if has_choice else _LONGEST_PAUSE_S
        self._pause = min(2 * self._pause, longest)

    def succeed(self) -> None:
        self._pause = _FIRST_PAUSE_S


class Watchdog:
    """Half of the patience passes before a ping, and half after it.

    The second half is counted from the ping, so a game that stalls does not blame the server.
    """

    def __init__(self, patience: float) -> None:
        self._half = patience / 2
        self._heard_at = math.inf
        self._pinged_at = math.inf

    def hear(self, now: float) -> None:
        self._heard_at = now
        self._pinged_at = math.inf

    def should_ping(self, now: float) -> bool:
        """True once in each silence."""
        is_due = self._pinged_at == math.inf and now - self._heard_at > self._half
        if is_due:
            self._pinged_at = now
        return is_due

    def has_run_out(self, now: float) -> bool:
        return now - self._pinged_at > self._half
