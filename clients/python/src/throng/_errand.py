"""A command on its way through a cluster: which entity it is for, and how it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from throng import v1

#: An entity as a command names it: by its key, or else by its id.
Subject = str | int

# Bytes for a command's tag and length in a batch, and for an actor's id that may be added to it.
_MARGIN_BYTES = 32


@dataclass(frozen=True, slots=True)
class ClusterResult:
    """How a command that was given to a `Cluster` ended."""

    result: v1.CommandResult
    #: The zone that gave the result; empty for a server that is no worker.
    zone: str
    #: By that zone's clock. 0 if the server has forgotten.
    tick: int
    #: With a refusal: it may have been applied, but the server has forgotten how it went.
    forgotten: bool


class Errand:
    __slots__ = ("command", "finish", "size")

    def __init__(self, command: v1.Command, finish: Callable[[ClusterResult], None]) -> None:
        self.command = command
        self.finish = finish
        #: The most bytes that it takes in a batch.
        self.size = command.ByteSize() + _MARGIN_BYTES

    @property
    def is_spawn(self) -> bool:
        return self.command.HasField("spawn")

    @property
    def sets_actor_by_key(self) -> bool:
        return self.command.HasField("set_actor") and not self.command.set_actor.HasField("id")


def subject_of(command: v1.Command) -> Subject | None:
    """The entity that it changes or makes, by the rule that a zone redirects by."""
    kind = command.WhichOneof("action")
    if kind is None:
        return None
    if kind == "spawn":
        return command.spawn.key if command.spawn.HasField("key") else None
    if kind == "change_threat":
        threat = command.change_threat
        return _name_of(threat.source if threat.HasField("seconds") else threat.npc)
    action = getattr(command, kind)
    if kind in ("set_actor", "despawn"):
        return _name_of(action)
    for role in "npc", "target":
        if isinstance(entity := getattr(action, role, None), v1.EntityRef):
            return _name_of(entity)
    return None


def _name_of(entity: v1.EntityRef | v1.SetActor | v1.Despawn) -> Subject | None:
    if entity.HasField("key"):
        return entity.key
    return entity.id if entity.HasField("id") else None
