"""A game's end of a whole cluster: a client for each zone, and commands that find their entity."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from throng import v1
from throng._atlas import Atlas
from throng._client import Client
from throng._errand import ClusterResult, Errand
from throng._errors import BacklogError, Error
from throng._link import Link
from throng._member import Member
from throng._messages import Json, fill
from throng._outbox import MAX_BYTES
from throng._pending import Pending
from throng._poller import Poller
from throng._router import Router


class Cluster(Poller):
    """Follows entities from zone to zone, and zones from worker to worker.

    Given a server that is no worker, it has one zone, whose name is empty. Like a `Client`, it has
    no thread and no lock: all happens in `poll`, which polls the zones' clients too.
    """

    def __init__(self, address: str = "127.0.0.1:7420", *, name: str = "", token: str = "",
                 role: v1.Role = v1.ROLE_UNSPECIFIED, tls: bool = False,
                 ca_file: str | os.PathLike[str] | None = None, reconnects: bool = True,
                 patience: float = 10.0, confirms_events: bool = True,
                 max_unacknowledged: int = 65536, other_addresses: Iterable[str] = ()) -> None:
        """Only checks its settings, which are those of each zone's `Client`.

        The addresses are of any workers. `max_unacknowledged` is also how many commands may await
        their results.
        """
        super().__init__()
        #: Once for each zone, before its client connects: the place to listen and to subscribe.
        self.on_zone: Callable[[str, Client], object] | None = None
        #: As that of a `Client`, with the zone. That is None in the search for a first worker.
        self.on_disconnect: Callable[[Error, str | None], object] | None = None
        others = other_addresses if isinstance(other_addresses, str) else tuple(other_addresses)
        make_member = partial(Member, token=token, tls=tls, ca_file=ca_file, reconnects=reconnects,
                              patience=patience, max_unacknowledged=max_unacknowledged)
        # With no name, it cannot displace a client of the game's.
        scout = make_member(address, role=v1.ROLE_OBSERVER, other_addresses=others)
        scout.on_message = lambda message: self._take_greeting(message, scout.address)
        scout.on_loss = partial(self._note_loss, None)
        self._make_member = partial(make_member, name=name, role=role,
                                    confirms_events=confirms_events,
                                    other_addresses=(address, *others))
        self._description = f"Cluster({address!r}, name={name!r})"
        self._limit = max_unacknowledged
        # It asks for the zones, and is dismissed once they are known.
        self._scout: Member | None = scout
        self._members: dict[str, Member] = {}
        self._router: Router | None = None
        self._unsorted: deque[Errand] = deque()
        self._open = 0
        self._due: deque[Callable[[], object]] = deque()

    def __repr__(self) -> str:
        return self._description

    def send(self, command: v1.Command | Json,
             then: Callable[[ClusterResult], object] | None = None) -> Pending[ClusterResult]:
        """Queues one command. `then` is called once.

        One that changes an entity goes to that entity's zone, after the earlier ones that name it
        in the same way. A spawn goes to the zone of its position. Any other goes to all, and counts
        as applied if one applies it. Its `instance` may name a zone: where to look first, or for
        those others the only one. Any other instance is in the zone that has the origin.

        Raises ValueError for one that is malformed or too large, and BacklogError.
        """
        self._raise_failure()
        own = v1.Command()
        fill(own, command)
        pending: Pending[ClusterResult] = Pending(self.poll)
        errand = Errand(own, partial(self._finish, pending, then))
        if errand.size > MAX_BYTES:
            raise ValueError("a command is over the limit of 1 MiB")
        if self._open >= self._limit:
            raise BacklogError(f"{self._limit} commands await their results", retry=True)
        self._open += 1
        self._unsorted.append(errand)
        return pending

    def close(self) -> None:
        """Closes all clients without waiting. To be sure of its commands, settle."""
        self._dispatch()
        for member in self._active():
            member.close()
        self._due.clear()

    def zone_at(self, x: float, z: float) -> str:
        """The name of the zone that has a point. Raises LookupError until the zones are known."""
        return self._atlas().zone_at(x, z)

    def client(self, zone: str) -> Client:
        """For a zone's mirror, requests and instances.

        Raises LookupError if no zone has that name, and until the zones are known.
        """
        if zone not in (names := self._atlas().names):
            raise LookupError(f"there is no zone {zone!r}, only {', '.join(map(repr, names))}")
        return self._members[zone]

    @property
    def zones(self) -> tuple[v1.Zone, ...]:
        """Empty until a worker has answered. Each `worker` is as it was then."""
        return self._router.atlas.zones if self._router else ()

    @property
    def unacknowledged(self) -> int:
        """The commands that have no result yet."""
        return self._open

    def _atlas(self) -> Atlas:
        if self._router is None:
            raise LookupError("no worker has told of the zones yet; settle first")
        return self._router.atlas

    def _active(self) -> list[Member]:
        return [self._scout] if self._scout else list(self._members.values())

    def _links(self) -> list[Link]:
        return [member.link for member in self._active()]

    def _is_settled(self) -> bool:
        return (self._scout is None and self._open == 0 and not self._due
                and all(member.is_settled for member in self._members.values()))

    def _exchange(self) -> bool:
        has_news = self._scout is not None and self._explore(self._scout)
        has_news |= self._call_back()
        self._dispatch()
        for member in self._members.values():
            has_news |= member.exchange()
        has_news |= self._call_back()
        # What was sent on, or queued by a callback, need not wait for the game's next poll.
        self._dispatch()
        for member in self._members.values():
            member.link.write()
        return has_news

    def _call_back(self) -> bool:
        has_called = bool(self._due)
        while self._due:
            self._due.popleft()()
        return has_called

    def _explore(self, scout: Member) -> bool:
        try:
            return scout.exchange()
        except Error:
            # Being dismissed ends it, and is no failure of the cluster's.
            if self._scout is None:
                return True
            self._call_back()
            raise

    def _take_greeting(self, message: v1.ServerMessage, address: str) -> None:
        is_welcome = message.HasField("welcome")
        chart = message.welcome.zones if is_welcome else message.refusal.zones
        if self._scout is None or not (is_welcome or chart.zones):
            return
        atlas = Atlas(chart.zones)
        for zone in atlas.names:
            member = self._members[zone] = self._make_member(address, zone=zone)
            member.link.way.start_from(chart)
            member.on_loss = partial(self._note_loss, zone)
            self._due.append(partial(self._announce, zone, member))
        self._router = Router(atlas)
        self._scout.close()
        self._scout = None

    def _announce(self, zone: str, client: Client) -> None:
        if self.on_zone is not None:
            self.on_zone(zone, client)

    def _note_loss(self, zone: str | None, error: Error) -> None:
        if self.on_disconnect is not None:
            self._due.append(partial(self.on_disconnect, error, zone))

    def _dispatch(self) -> None:
        if (router := self._router) is None:
            return
        while self._unsorted:
            router.add(self._unsorted.popleft())
        for zone, member in self._members.items():
            while (not member.link.failure and member.has_room_for_batch
                   and (batch := router.take_batch(zone))):
                member.send(batch.commands, partial(router.take_acknowledgement, batch))

    def _finish(self, pending: Pending[ClusterResult],
                then: Callable[[ClusterResult], object] | None, outcome: ClusterResult) -> None:
        self._open -= 1
        pending.answer = outcome
        if then is not None:
            self._due.append(partial(then, outcome))
