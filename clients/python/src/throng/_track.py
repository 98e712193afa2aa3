"""An entity's recent past, from which its pose between ticks is worked out."""

import math
from collections import deque

from throng._entity import Entity, Pose, Segment, Vector
from throng._packed import Steps

# Enough to draw two snapshots in the past, with one to spare.
_KEPT = 4


class Track:
    __slots__ = ("entity", "steps", "_poses", "_segments")

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self.steps = Steps()
        # A tick, a position and a yaw. Each move adds one, and a Pose costs more to make.
        self._poses: deque[tuple[int, Vector, float]] = deque(maxlen=_KEPT)
        self._segments: tuple[Segment, ...] = ()

    def record(self, tick: int, still_until: int) -> None:
        """Notes the entity's present pose. It is known to have kept its last to `still_until`."""
        if self._poses and self._poses[-1][0] < still_until:
            _, position, yaw = self._poses[-1]
            self._poses.append((still_until, position, yaw))
        self._poses.append((tick, self.entity.position, self.entity.yaw))

    def follow(self, segment: Segment, tick: int, tick_rate: int) -> None:
        """Puts the entity where its present segment has it."""
        if not self._segments or segment is not self._segments[0]:
            self._segments = (segment, *self._segments[:_KEPT - 1])
        start, end = segment.start, segment.end
        start_tick, end_tick = segment.start_tick, segment.end_tick
        rate = tick_rate / (end_tick - start_tick) if max(tick, start_tick) < end_tick else 0.0
        entity = self.entity
        entity.position = _place_on(segment, tick)
        entity.velocity = Vector(
            (end.x - start.x) * rate, entity.velocity.y, (end.z - start.z) * rate)

    def pose_at(self, tick: float) -> Pose:
        if self._segments:
            begun = (segment for segment in self._segments if segment.start_tick <= tick)
            return Pose(_place_on(next(begun, self._segments[-1]), tick), self.entity.yaw)
        later_tick, later, later_yaw = -math.inf, self.entity.position, self.entity.yaw
        for earlier_tick, earlier, earlier_yaw in reversed(self._poses):
            if earlier_tick <= tick:
                if tick >= later_tick:
                    return Pose(earlier, earlier_yaw)
                share = (tick - earlier_tick) / (later_tick - earlier_tick)
                turn = math.remainder(later_yaw - earlier_yaw, 360)
                return Pose(_between(earlier, later, share),
                            math.remainder(earlier_yaw + turn * share, 360))
            later_tick, later, later_yaw = earlier_tick, earlier, earlier_yaw
        return Pose(later, later_yaw)


def _between(start: Vector, end: Vector, share: float) -> Vector:
    return Vector(start.x + (end.x - start.x) * share,
                  start.y + (end.y - start.y) * share,
                  start.z + (end.z - start.z) * share)


def _place_on(segment: Segment, tick: float) -> Vector:
    start_tick, end_tick = segment.start_tick, segment.end_tick
    if tick >= end_tick:
        return segment.end
    if tick <= start_tick:
        return segment.start
    return _between(segment.start, segment.end, (tick - start_tick) / (end_tick - start_tick))
