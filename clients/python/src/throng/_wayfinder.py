"""Which address a client tries next. Of a lone server there is only one."""

import contextlib
import ssl
from collections.abc import Sequence

from throng import v1
from throng._endpoint import Endpoint

# Two workers may each name the other for a moment.
_MOST_QUICK_HOPS = 2


class Wayfinder:
    def __init__(self, seeds: Sequence[str], zone: str, context: ssl.SSLContext | None) -> None:
        self._context = context
        self._seeds = {address: Endpoint(address, context) for address in seeds}
        # The seeds, and the workers of the last map.
        self._known = dict(self._seeds)
        self._turn = 0
        # Where the last refusal said that the zone is.
        self._lead: Endpoint | None = None
        self._hops = 0
        self.endpoint = self._seeds[seeds[0]]
        self.zone = zone

    @property
    def has_choice(self) -> bool:
        return len(self._known) > 1

    def learn(self, chart: v1.ZoneMap) -> None:
        """Takes note of the workers. An empty map says nothing."""
        if not chart.zones:
            return
        earlier, self._known = self._known, dict(self._seeds)
        for worker in chart.workers:
            # One worker that advertises nonsense must not keep a client from the others.
            with contextlib.suppress(ValueError):
                self._known[worker.address] = (
                    earlier.get(worker.address) or Endpoint(worker.address, self._context))

    def take_directions(self, chart: v1.ZoneMap) -> None:
        """Has the next `move_on` go to the zone's worker, if the map has one."""
        self.learn(chart)
        self._lead = self._leader_in(chart)

    def start_from(self, chart: v1.ZoneMap) -> None:
        """For a map that is at hand before the first connection."""
        self.learn(chart)
        self.endpoint = self._leader_in(chart) or self.endpoint

    def arrive(self, welcome: v1.Welcome) -> None:
        """From now on it keeps to that zone, as its batches and events are numbered there."""
        self.zone = welcome.zone or self.zone
        self.learn(welcome.zones)
        self._hops = 0

    def move_on(self) -> bool:
        """After a failure. True if it has just been told the way, and so need not wait."""
        failed, lead, self._lead = self.endpoint.address, self._lead, None
        if lead and lead.address != failed:
            self.endpoint = lead
            self._hops += 1
            return self._hops <= _MOST_QUICK_HOPS
        known = list(self._known.values())
        # The one that has failed may be frozen, and would keep it waiting again.
        self._turn += 2 if known[(self._turn + 1) % len(known)].address == failed else 1
        self.endpoint = known[self._turn % len(known)]
        return False

    def _leader_in(self, chart: v1.ZoneMap) -> Endpoint | None:
        for zone in chart.zones:
            if self.zone in ("", zone.name) and zone.worker.address in self._known:
                return self._known[zone.worker.address]
        return None
