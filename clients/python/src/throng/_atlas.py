"""The zones of a world, and which of them a point or a command belongs to."""

from collections.abc import Iterable

from throng import v1


class Atlas:
    def __init__(self, zones: Iterable[v1.Zone]) -> None:
        """With none, the world is one zone, whose name is empty."""
        self.zones = tuple(zones) or (v1.Zone(),)
        self.names = tuple(zone.name for zone in self.zones)

    def zone_at(self, x: float, z: float) -> str:
        # Rounded as a command's position is, or a point by a border could land on its other side.
        point = v1.Vec3(x=x, z=z)
        return next(zone.name for zone in self.zones if not _is_outside(point, zone))

    def start_of(self, command: v1.Command) -> str:
        """The zone that it names, or that its position is in; failing those, that of the origin."""
        if command.instance in self.names and command.instance:
            return command.instance
        # An instance is in one zone, whose borders mean nothing in it.
        if command.instance:
            return self.zone_at(0, 0)
        place = command.spawn.position if command.HasField("spawn") else command.set_actor.position
        return self.zone_at(place.x, place.z)


def _is_outside(point: v1.Vec3, zone: v1.Zone) -> bool:
    """A NaN is outside none, so that some zone gets the command, and refuses it."""
    return ((zone.HasField("min_x") and point.x < zone.min_x)
            or (zone.HasField("max_x") and point.x >= zone.max_x)
            or (zone.HasField("min_z") and point.z < zone.min_z)
            or (zone.HasField("max_z") and point.z >= zone.max_z))
