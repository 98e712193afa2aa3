"""What a client has subscribed to in each instance, and the mirrors that come of it."""

from collections import defaultdict

from throng import v1
from throng._mirror import Mirror


class Subscriptions:
    def __init__(self) -> None:
        #: By instance, to be sent at each connection.
        self.wishes: dict[str, v1.Subscribe] = {}
        self.mirrors: defaultdict[str, Mirror] = defaultdict(Mirror)
        # The instances whose entities are wanted, and those of them that have had a full snapshot.
        self._watched: set[str] = set()
        self._filled: set[str] = set()

    def replace(self, wish: v1.Subscribe) -> None:
        self.wishes[wish.instance] = wish
        if wish.everything or wish.areas or wish.around:
            self._watched.add(wish.instance)
            return
        self._watched.discard(wish.instance)
        self._filled.discard(wish.instance)
        self.mirrors[wish.instance].clear()
        if not wish.stats and not wish.layers:
            del self.wishes[wish.instance]

    def take_snapshot(self, snapshot: v1.Snapshot) -> Mirror | None:
        """None for one that was on its way when its subscription ended."""
        if snapshot.full and snapshot.instance in self._watched:
            self._filled.add(snapshot.instance)
        if snapshot.instance not in self._filled:
            return None
        mirror = self.mirrors[snapshot.instance]
        mirror.apply(snapshot)
        return mirror
