"""A client's copy of the entities that it sees in one instance, from snapshots in any encoding."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from throng import v1
from throng._entity import Entity, Pose
from throng._errors import SnapshotError
from throng._fields import FieldReader
from throng._packed import read_moves
from throng._track import Track


class Mirror:
    """`Client.mirror` gives one that is kept up to date. It needs no connection of its own."""

    def __init__(self) -> None:
        self._info = v1.InstanceInfo()
        self._fields = FieldReader(self._info)
        self._tick_rate = 0
        self._tick = 0
        self._entities: dict[int, Entity] = {}
        self._tracks: dict[int, Track] = {}
        self._precision = 0.0
        self._is_sound = False
        self._has_deferred = False
        self._has_segments = False

    @property
    def tick(self) -> int:
        """That of the last snapshot."""
        return self._tick

    @property
    def info(self) -> v1.InstanceInfo:
        return self._info

    @property
    def entities(self) -> Mapping[int, Entity]:
        """A live view by id, in no set order."""
        return MappingProxyType(self._entities)

    def find(self, id_or_key: int | str) -> Entity | None:
        """None if it is not in view. A search by key goes through them all."""
        if isinstance(id_or_key, int):
            return self._entities.get(id_or_key)
        keyed = (entity for entity in self._entities.values() if entity.key == id_or_key)
        return next(keyed, None) if id_or_key else None

    def pose_at(self, id: int, tick: float) -> Pose | None:
        """Where an entity was at a moment between ticks, or None if it is not in view.

        That is on one of its last four segments, or between its last four poses. Outside those it
        is at the nearest. Draw two snapshots behind the mirror's tick to stay inside.
        """
        track = self._tracks.get(id)
        return track.pose_at(tick) if track else None

    def describe(self, info: v1.InstanceInfo, tick_rate: int) -> None:
        """Takes the names for the snapshots that follow. `tick_rate` is the welcome's."""
        self._info = info
        self._fields = FieldReader(info)
        self._tick_rate = tick_rate
        if info.missing:
            self.clear()

    def clear(self) -> None:
        """Forgets every entity. The next snapshot must be full."""
        self._entities.clear()
        self._tracks.clear()
        self._is_sound = False
        self._has_segments = False

    def apply(self, snapshot: v1.Snapshot) -> None:
        """Raises SnapshotError, and is then as after `clear`, if the snapshot cannot be right."""
        try:
            self._apply(snapshot)
        except SnapshotError as error:
            self.clear()
            raise SnapshotError(f"the snapshot of tick {snapshot.tick} is damaged, or does not "
                                f"follow from those before it: {error}") from None

    def _apply(self, snapshot: v1.Snapshot) -> None:
        if snapshot.full:
            self.clear()
            self._precision = snapshot.packed.precision
        elif not self._is_sound:
            raise SnapshotError("no full one has come")
        elif snapshot.tick < self._tick:
            raise SnapshotError(f"the last was of tick {self._tick}")
        still_until = 0 if snapshot.full or self._has_deferred else self._tick
        self._tick = snapshot.tick
        self._has_deferred = snapshot.deferred > 0
        self._take_comings_and_goings(snapshot)
        for message in (*snapshot.entered, *snapshot.changed):
            self._change(message, still_until)
        if snapshot.packed.count > 0:
            self._unpack(snapshot.packed, still_until)
        if self._precision and any(self._tracks[new.id].steps.is_new for new in snapshot.entered):
            raise SnapshotError("an entity enters with no place in its columns")
        if self._has_segments:
            for track in self._tracks.values():
                if track.entity.segment:
                    track.follow(track.entity.segment, self._tick, self._tick_rate)
        self._is_sound = True

    def _take_comings_and_goings(self, snapshot: v1.Snapshot) -> None:
        for id in snapshot.left:
            if self._entities.pop(id, None) is None:
                raise SnapshotError(f"entity {id} leaves, but never entered")
            del self._tracks[id]
        for message in snapshot.entered:
            if message.id in self._entities:
                raise SnapshotError(f"entity {message.id} enters twice")
            entity = self._entities[message.id] = self._fields.blank(message.id)
            self._tracks[message.id] = Track(entity)

    def _change(self, message: v1.Entity, still_until: int) -> None:
        track = self._tracks.get(message.id)
        if track is None:
            raise SnapshotError(f"entity {message.id} changes, but never entered")
        self._fields.read(message, track.entity)
        if track.entity.segment:
            self._has_segments = True
        elif message.HasField("position") or message.HasField("yaw"):
            track.record(self._tick, still_until)

    def _unpack(self, packed: v1.Packed, still_until: int) -> None:
        if not 0 < self._precision < math.inf:
            raise SnapshotError("it is packed, but the full one gave no precision")
        stride = packed.stride
        for id, residuals in read_moves(packed, sorted(self._tracks)):
            track = self._tracks[id]
            track.steps.advance(residuals, stride)
            track.steps.place(track.entity, self._precision)
            track.record(self._tick, still_until)
