"""The protocol's state that outlives a connection: what to say to a server, and what it has said.

It touches no socket and no clock, and calls nothing of the game's.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterator

from throng import v1
from throng._events import Listener
from throng._outbox import Outbox
from throng._subscriptions import Subscriptions

_PROTOCOL_VERSION = 1


class Session:
    def __init__(self, name: str, token: str, role: v1.Role, max_unacknowledged: int) -> None:
        #: The game's callbacks that wait to be called, in their order.
        self.due: deque[Callable[[], object]] = deque()
        self.outbox = Outbox(max_unacknowledged, self.due)
        self.listener = Listener()
        self.subscriptions = Subscriptions()
        self.welcome: v1.Welcome | None = None
        self.name = name
        self._hello = v1.Hello(protocol_version=_PROTOCOL_VERSION, name=name, token=token,
                               role=role, session=secrets.randbits(64) | 1)
        self._timeline: int | None = None
        self._unsent: list[v1.ClientMessage] = []
        # What the game has dealt with, and how much of that this connection has been told.
        self._confirmed = v1.Confirm()
        self._told = v1.Confirm()

    @property
    def is_in_doubt(self) -> bool:
        """Whether the end of this connection leaves a batch whose fate cannot be learnt."""
        return not self.name and self.outbox.has_batch_under_way

    @property
    def is_settled(self) -> bool:
        return self.outbox.is_empty and not self.due

    def hello(self, zone: str) -> v1.ClientMessage:
        self._hello.zone = zone
        if self.outbox.acknowledged is not None:
            self._hello.acknowledged = self.outbox.acknowledged
        return v1.ClientMessage(hello=self._hello)

    def subscribe(self, wish: v1.Subscribe) -> None:
        self.subscriptions.replace(wish)
        if self.welcome:
            self._unsent.append(v1.ClientMessage(subscribe=wish))

    def listen(self, wish: v1.Listen) -> None:
        self.listener.wish = wish
        if self.welcome:
            self._unsent.append(v1.ClientMessage(listen=self.listener.ask()))

    def confirm(self, event: int, timeline: int) -> None:
        if self._timeline in (None, timeline):
            self._timeline = timeline
            self._confirmed.event = event

    def take_unsent(self) -> Iterator[v1.ClientMessage]:
        unsent, self._unsent = self._unsent, []
        yield from unsent
        # A batch's events must not happen before there is a place from which to ask for them again.
        if self.welcome and not self.listener.awaits_its_place:
            yield from self.outbox.take_unsent()

    def take_confirmation(self) -> v1.ClientMessage | None:
        """None if the server needs to be told nothing."""
        is_remembered = self.name and self.welcome and self.welcome.role != v1.ROLE_OBSERVER
        if not is_remembered or self._confirmed == self._told:
            return None
        self._told.CopyFrom(self._confirmed)
        return v1.ClientMessage(confirm=self._confirmed)

    def take_welcome(self, welcome: v1.Welcome) -> None:
        self.welcome = welcome
        if self._timeline not in (None, welcome.timeline):
            self._confirmed.Clear()
        self._timeline = welcome.timeline
        self.outbox.resume(welcome.last_batch)
        if self.listener.wish is not None:
            self.listen(self.listener.wish)
        self._unsent += [
            v1.ClientMessage(subscribe=wish) for wish in self.subscriptions.wishes.values()]

    def take_acknowledgement(self, answer: v1.Acknowledgement) -> None:
        self.outbox.take_acknowledgement(answer)
        self._confirmed.batch = self.outbox.acknowledged or 0

    def lose_connection(self) -> None:
        self.welcome = None
        self._unsent.clear()
        # The last confirmation may have been lost with it.
        self._told.Clear()
        self.listener.lose_connection()
        self.outbox.lose_requests()
