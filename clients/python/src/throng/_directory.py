"""What results have told of entities: the zone that each was last in, and the ids of actors."""

from throng import v1
from throng._errand import ClusterResult, Subject

# Past this many, it forgets where the entities are. That costs only a search for each.
_MOST_WHEREABOUTS = 1 << 18


class Directory:
    def __init__(self) -> None:
        self._zones: dict[Subject, str] = {}
        # An id is kept while its actor lives, as a key alone could make a second in another zone.
        self._ids: dict[Subject, int] = {}
        self._keys: dict[int, Subject] = {}

    def zone_of(self, subject: Subject) -> str | None:
        return self._zones.get(subject)

    def actor_id(self, subject: Subject) -> int | None:
        return self._ids.get(subject)

    def note_actor(self, subject: Subject, id: int) -> None:
        if isinstance(subject, str) and self._ids.get(subject) != id:
            self.forget_actor(subject)
            self._ids[subject] = id
            self._keys[id] = subject

    def forget_actor(self, subject: Subject) -> None:
        self._keys.pop(self._ids.pop(subject, 0), None)

    def note_applied(self, subject: Subject, command: v1.Command, outcome: ClusterResult) -> None:
        id = outcome.result.id
        if command.HasField("despawn"):
            self.forget_actor(self._keys.get(id, subject))
            self._zones.pop(subject, None)
            self._zones.pop(id, None)
            return
        if command.HasField("set_actor"):
            self.note_actor(subject, id)
        if len(self._zones) >= _MOST_WHEREABOUTS:
            self._zones.clear()
        self._zones[subject] = self._zones[id] = outcome.zone
