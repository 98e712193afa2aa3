"""A listener's place among the events, so that none is skipped or repeated."""

import copy
from collections import deque
from dataclasses import dataclass

from throng import v1


@dataclass(frozen=True, slots=True)
class Event:
    #: The events of all worlds are counted together, from 1.
    number: int
    tick: int
    #: Empty for the main world.
    instance: str
    body: v1.Event
    #: With the number, it names the event for good.
    timeline: int


class Listener:
    def __init__(self) -> None:
        self.wish: v1.Listen | None = None
        #: The last event that was passed on, or passed over.
        self.last: int | None = None
        self._timeline = 0
        self._unanswered = 0
        self._waiting: deque[Event] = deque()

    @property
    def awaits_its_place(self) -> bool:
        """While it does, a lost connection would lose events with no word of that."""
        return self.wish is not None and self.last is None

    def ask(self) -> v1.Listen:
        """The next Listen to send. Events that are on their way come again after its answer."""
        listen = copy.deepcopy(self.wish) or v1.Listen()
        if self.last is not None:
            listen.after = self.last
            listen.timeline = self._timeline
        self._unanswered += 1
        self._waiting.clear()
        return listen

    def take_listening(self, listening: v1.Listening, timeline: int) -> bool:
        """False if it answers a Listen that another has replaced."""
        self._unanswered -= 1
        if self._unanswered > 0:
            return False
        self.last = listening.after
        self._timeline = timeline
        return True

    def take_events(self, events: v1.TickEvents) -> bool:
        """True if it has only moved the place past events that are not wanted."""
        if self._unanswered == 0:
            self._waiting.extend(Event(number, events.tick, events.instance, body, self._timeline)
                                 for number, body in enumerate(events.events, events.first))
            if not events.events and not self._waiting:
                self.last = events.first - 1
                return True
        return False

    def next_event(self) -> Event | None:
        if not self._waiting:
            return None
        event = self._waiting.popleft()
        self.last = event.number
        return event

    def lose_connection(self) -> None:
        self._unanswered = 0
        self._waiting.clear()
