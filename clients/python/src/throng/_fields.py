"""Reads the schema's `Entity` messages into a mirror's entities."""

import copy

from throng import v1
from throng._entity import Entity, Segment, Vector

_SAME_IN_BOTH = frozenset(
    ["kind", "key", "yaw", "radius", "hp", "max_hp", "target", "look_at", "gait", "flags"])


def _vector(point: v1.Vec3) -> Vector:
    return Vector(point.x, point.y, point.z)


class FieldReader:
    """It holds the names of one `InstanceInfo`."""

    def __init__(self, info: v1.InstanceInfo) -> None:
        self._names = {
            "archetype": dict(enumerate(info.archetypes)),
            "faction": dict(enumerate(info.factions)),
            "state": dict(enumerate(info.states)),
        }

    def blank(self, id: int) -> Entity:
        """An entity with every field at 0, which for a name is the first of its list."""
        entity = Entity(id=id)
        for field, names in self._names.items():
            setattr(entity, field, names.get(0, ""))
        return entity

    def read(self, message: v1.Entity, entity: Entity) -> None:
        for field, value in message.ListFields():
            name = field.name
            if name in _SAME_IN_BOTH:
                setattr(entity, name, value)
            elif name == "position":
                entity.position = _vector(value)
            elif name == "velocity":
                entity.velocity = Vector(value.x, entity.velocity.y, value.z)
            elif name == "climb":
                entity.velocity = entity.velocity._replace(y=value)
            elif name in self._names:
                setattr(entity, name, self._names[name].get(value, ""))
            elif name == "segment":
                entity.segment = Segment(_vector(getattr(value, "from")), _vector(value.to),
                                         value.start_tick, value.end_tick)
            elif name == "link":
                # A part of a message would keep the whole snapshot in memory.
                entity.link = copy.deepcopy(value) if value.kind else None
