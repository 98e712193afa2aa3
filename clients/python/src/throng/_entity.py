"""The plain values that a mirror holds. Lengths are in metres, with Y up."""

from dataclasses import dataclass
from typing import NamedTuple

from throng import v1


class Vector(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


@dataclass(frozen=True, slots=True)
class Pose:
    position: Vector
    #: In degrees: 0 faces +Z and 90 faces +X.
    yaw: float


@dataclass(frozen=True, slots=True)
class Segment:
    """The schema's `Segment`, whose field `from` cannot be a name in Python."""

    start: Vector
    end: Vector
    start_tick: int
    end_tick: int


@dataclass(slots=True, kw_only=True)
class Entity:
    """The schema's `Entity` as it stood at the mirror's tick. Each snapshot changes it in place."""

    id: int
    kind: v1.EntityKind = v1.ENTITY_KIND_UNSPECIFIED
    key: str = ""
    #: These three are names, and are empty for none.
    archetype: str = ""
    faction: str = ""
    state: str = ""
    position: Vector = Vector()
    #: In metres a second. Its y is the schema's `climb`.
    velocity: Vector = Vector()
    yaw: float = 0.0
    radius: float = 0.0
    hp: float = 0.0
    max_hp: float = 0.0
    target: int = 0
    look_at: int = 0
    gait: v1.Gait = v1.GAIT_UNSPECIFIED
    #: A sum of `v1.EntityFlag`.
    flags: int = 0
    #: None unless it is on an off-mesh link.
    link: v1.Traversal | None = None
    #: None but in the encoding of that name.
    segment: Segment | None = None
