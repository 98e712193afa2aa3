"""A game's end of the protocol: the calls that it makes, and the callbacks that it gets."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from throng import v1
from throng._connection import Connection
from throng._errors import Error, RefusedError, SnapshotError
from throng._events import Event
from throng._frames import foreign_server
from throng._link import Link
from throng._messages import Json, fill
from throng._mirror import Mirror
from throng._outbox import Letter
from throng._pending import Pending
from throng._poller import Poller
from throng._session import Session
from throng._tls import make_context
from throng._wayfinder import Wayfinder


class Client(Poller):
    """Connects again whenever it must, and then goes on where it left off.

    No batch is lost or applied twice, and no event is skipped or repeated. It has no thread and no
    lock: all happens in `poll`, the callbacks too, which may call anything that does not poll. What
    a callback raises comes out of `poll`, and the next `poll` goes on after that call.
    """

    def __init__(self, address: str = "127.0.0.1:7420", *, name: str = "", token: str = "",
                 role: v1.Role = v1.ROLE_UNSPECIFIED, tls: bool = False,
                 ca_file: str | os.PathLike[str] | None = None, reconnects: bool = True,
                 patience: float = 10.0, confirms_events: bool = True,
                 max_unacknowledged: int = 65536, zone: str = "",
                 other_addresses: Iterable[str] = ()) -> None:
        """Only checks its settings: the first `poll` connects.

        address: HOST:PORT, with an IPv6 host in brackets.
        name: By this the server remembers a game. Without one, a batch that is under way when the
            connection is lost may or may not have been applied, and `poll` raises.
        role: If unspecified, the most that the token allows.
        tls: The server's certificate must be for the host, and be signed by one that the system
            trusts.
        ca_file: Certificates to trust in place of the system's. It turns TLS on.
        reconnects: If false, `poll` raises when the connection fails.
        patience: A connection that is silent for so many seconds, though pinged, is given up.
        confirms_events: Whether an event is confirmed once `on_event` has returned.
        max_unacknowledged: How many batches, and how many requests, may await their answers.
        zone: In a cluster, the zone that it goes to, and follows from worker to worker. If empty,
            the first that it finds. A server that is no worker has all zones.
        other_addresses: Workers to ask as well, if `address` does not answer. It learns of the
            rest from them.
        """
        if not patience > 0 or max_unacknowledged < 1:
            raise ValueError("patience and max_unacknowledged must be over 0")
        if isinstance(other_addresses, str):
            raise TypeError("other_addresses is a list of addresses, even if it has only one")
        super().__init__()
        #: At each connection.
        self.on_connect: Callable[[v1.Welcome], object] | None = None
        #: At each loss, and each failure to connect, that it will try to mend.
        self.on_disconnect: Callable[[Error], object] | None = None
        self.on_event: Callable[[Event], object] | None = None
        #: Events were lost: they were too old, or the server's history is another.
        self.on_resynchronise: Callable[[], object] | None = None
        #: Once the mirror has it.
        self.on_snapshot: Callable[[v1.Snapshot, Mirror], object] | None = None
        #: For every message, before it is acted on. Stats and layers come only this way.
        self.on_message: Callable[[v1.ServerMessage], object] | None = None
        self._session = Session(name, token, role, max_unacknowledged)
        context = make_context(ca_file) if tls or ca_file is not None else None
        way = Wayfinder([address, *other_addresses], zone, context)
        self._link = Link(way, self._session, reconnects, patience, self._note_loss)
        self._confirms_events = confirms_events

    def __repr__(self) -> str:
        return f"Client({self._link.address!r}, name={self._session.name!r})"

    def send(self, commands: Iterable[v1.Command | Json],
             then: Callable[[v1.Acknowledgement], object] | None = None,
             ) -> Pending[v1.Acknowledgement]:
        """Queues a batch. `then` is called once, and those of batches in their order.

        Raises ValueError for one that is malformed or too large, and BacklogError.
        """
        self._raise_failure()
        if isinstance(commands, (Mapping, v1.Command)):
            raise TypeError("a batch is a list of commands, even if it has only one")
        message = v1.ClientMessage(batch=v1.CommandBatch())
        for command in commands:
            fill(message.batch.commands.add(), command)
        pending: Pending[v1.Acknowledgement] = Pending(self.poll)
        self._session.outbox.add_batch(Letter(message, pending, then))
        return pending

    def request(self, request: v1.Request | Json,
                then: Callable[[v1.Reply], object] | None = None) -> Pending[v1.Reply]:
        """Queues a query or a control, and gives it an id. A control waits for earlier batches.

        If the connection is lost after it was sent, its reply is a refusal.
        """
        self._raise_failure()
        message = v1.ClientMessage()
        fill(message.request, request)
        pending: Pending[v1.Reply] = Pending(self.poll)
        self._session.outbox.add_request(Letter(message, pending, then))
        return pending

    def zones(self, then: Callable[[v1.Reply], object] | None = None) -> Pending[v1.Reply]:
        """Requests a cluster's zones and workers, which are the reply's `zones`.

        A server that is no worker refuses.
        """
        return self.request(v1.Request(zones=v1.ZonesQuery()), then)

    def subscribe(self, subscription: v1.Subscribe | Json) -> None:
        """Replaces the subscription to its instance. One that asks for nothing ends it."""
        wish = v1.Subscribe()
        fill(wish, subscription)
        self._session.subscribe(wish)

    def listen(self, wish: v1.Listen | Json | None = None) -> None:
        """Asks for events. `after` and `timeline` count only until the first has been answered."""
        listen = v1.Listen()
        fill(listen, wish or {})
        self._session.listen(listen)

    def confirm(self, event: Event) -> None:
        """Tells the server that the game has dealt with the events up to this number for good."""
        self._session.confirm(event.number, event.timeline)

    def reconnect(self) -> None:
        """Drops the connection, so that the next `poll` makes another."""
        self._link.drop("the connection was dropped")

    def close(self) -> None:
        """Confirms what it can without waiting, and closes. To be sure of its batches, settle."""
        self._link.close()
        self._session.due.clear()

    def mirror(self, instance: str = "") -> Mirror:
        """It is empty before the first snapshot, and keeps the last between connections."""
        return self._session.subscriptions.mirrors[instance]

    @property
    def address(self) -> str:
        """Of the server that it is connected to, or else of the one that it is to try."""
        return self._link.address

    @property
    def welcome(self) -> v1.Welcome | None:
        """None while it is not connected."""
        return self._session.welcome

    @property
    def last_event(self) -> int | None:
        """The number of the last event that it has passed on, or passed over."""
        return self._session.listener.last

    @property
    def unacknowledged(self) -> int:
        return self._session.outbox.unacknowledged

    def fileno(self) -> int:
        """The socket, for a caller's own `select`; -1 between connections. A poll may change it."""
        return self._link.connection.fileno() if self._link.connection else -1

    @property
    def wants_to_write(self) -> bool:
        """Whether, after a poll, such a `select` should wait for writing as well as reading."""
        return self._link.connection is not None and self._link.connection.wants_to_write

    def _links(self) -> list[Link]:
        return [self._link]

    def _is_settled(self) -> bool:
        return self._session.is_settled

    def _note_loss(self, error: Error) -> None:
        self._tell(self.on_disconnect, error)

    def _exchange(self) -> bool:
        has_news = self._call_back()
        self._raise_failure()
        self._link.write()
        self._link.read()
        while (message := self._link.receive()) is not None:
            self._tell(self.on_message, message)
            self._session.due.append(partial(self._take, message, self._link.connection))
            has_news |= self._call_back()
        self._link.write()
        has_news |= self._call_back()
        self._raise_failure()
        return has_news

    def _tell(self, callback: Callable[..., object] | None, *arguments: object) -> None:
        if callback is not None:
            self._session.due.append(partial(callback, *arguments))

    def _call_back(self) -> bool:
        """Each call leaves its queue before it is made, so one that raises loses no other."""
        has_called = False
        while True:
            if self._session.due:
                self._session.due.popleft()()
            elif event := self._session.listener.next_event():
                if self.on_event is not None:
                    self.on_event(event)
                if self._confirms_events:
                    self.confirm(event)
            else:
                return has_called
            has_called = True

    def _take(self, message: v1.ServerMessage, source: Connection | None) -> None:
        session, welcome, body = self._session, self._session.welcome, message.WhichOneof("body")
        if source is not self._link.connection:
            return
        if body == "refusal":
            self._link.way.take_directions(message.refusal.zones)
            self._link.lose(RefusedError(
                f"{self._link.address} closed the connection: {message.refusal.reason}",
                retry=message.refusal.retry, code=message.refusal.code))
        elif welcome is None and body == "welcome":
            session.take_welcome(message.welcome)
            self._link.note_welcome(message.welcome)
            self._tell(self.on_connect, message.welcome)
        elif welcome is None:
            self._link.lose(foreign_server(self._link.address))
        elif body == "acknowledgement":
            session.take_acknowledgement(message.acknowledgement)
        elif body == "reply":
            self._link.way.learn(message.reply.zones)
            session.outbox.take_reply(message.reply)
        elif body == "listening":
            self._take_listening(message.listening, welcome.timeline)
        elif body == "events":
            if session.listener.take_events(message.events) and self._confirms_events:
                session.confirm(message.events.first - 1, welcome.timeline)
        elif body == "instance":
            self.mirror(message.instance.instance).describe(message.instance, welcome.tick_rate)
        elif body == "snapshot":
            self._take_snapshot(message.snapshot)

    def _take_listening(self, listening: v1.Listening, timeline: int) -> None:
        if self._session.listener.take_listening(listening, timeline):
            if self._confirms_events:
                self._session.confirm(listening.after, timeline)
            if listening.resynchronised:
                self._tell(self.on_resynchronise)

    def _take_snapshot(self, snapshot: v1.Snapshot) -> None:
        try:
            if mirror := self._session.subscriptions.take_snapshot(snapshot):
                self._tell(self.on_snapshot, snapshot, mirror)
        except SnapshotError as error:
            self._link.lose(error)
