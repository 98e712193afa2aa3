"""The commands for one entity, and the search for its zone.

They go a share at a time, so that one that is sent on to another zone is not overtaken.
"""

import copy
from collections import deque
from collections.abc import Sequence

from throng import v1
from throng._atlas import Atlas
from throng._directory import Directory
from throng._errand import ClusterResult, Errand, Subject


class Lane:
    """It lasts only while it has commands with no outcome."""

    def __init__(self, subject: Subject, zone: str, atlas: Atlas, directory: Directory) -> None:
        self.subject = subject
        #: Where the next share goes.
        self.zone = zone
        self.waiting: deque[Errand] = deque()
        self._atlas = atlas
        self._directory = directory
        # The zone that named `zone`, and those that know nothing of the entity.
        self._referrer: str | None = None
        self._tried: set[str] = set()

    def take_share(self, most_commands: int, most_bytes: int) -> list[Errand]:
        """The next errands to send, which must be answered before any more are taken."""
        is_known_actor = self._directory.actor_id(self.subject) is not None
        share: list[Errand] = []
        while self.waiting and len(share) < most_commands:
            errand = self.waiting[0]
            most_bytes -= errand.size
            # One that makes the entity would be applied even if those before it were sent on.
            may_make = errand.is_spawn or (errand.sets_actor_by_key and not is_known_actor)
            if most_bytes < 0 or (may_make and share):
                break
            share.append(self.waiting.popleft())
        return share

    def command_of(self, errand: Errand) -> v1.Command:
        """As it is sent."""
        command = copy.deepcopy(errand.command)
        # It can only name the zone to look in first, and any other would refuse it.
        command.instance = ""
        # With its id, no zone takes the actor's key for a new one's.
        if errand.sets_actor_by_key and (actor := self._directory.actor_id(self.subject)):
            command.set_actor.id = actor
        return command

    def take_outcomes(self, share: Sequence[Errand], outcomes: Sequence[ClusterResult]) -> None:
        """Finishes each errand of the share, or puts it back to be sent elsewhere."""
        again: list[Errand] = []
        is_nowhere = False
        for errand, outcome in zip(share, outcomes):
            result = outcome.result
            if not result.zone and not result.entity_not_found:
                self._note_found(errand, outcome)
                errand.finish(outcome)
                continue
            if not again and not is_nowhere:
                is_nowhere = not self._look_further(errand, result)
            # An actor that no zone has any more is made anew.
            if again or not is_nowhere or (errand.sets_actor_by_key and self._forget_actor()):
                again.append(errand)
            else:
                errand.finish(outcome)
        self.waiting.extendleft(reversed(again))
        if self.waiting and self.waiting[0].is_spawn:
            self.zone = self._atlas.start_of(self.waiting[0].command)

    def _note_found(self, errand: Errand, outcome: ClusterResult) -> None:
        self._referrer = None
        self._tried.clear()
        if not outcome.result.refusal:
            self._directory.note_applied(self.subject, errand.command, outcome)

    def _look_further(self, errand: Errand, result: v1.CommandResult) -> bool:
        """After a result that says that the entity is not here. False if no zone is left to ask."""
        if result.zone:
            if errand.sets_actor_by_key and result.id:
                self._directory.note_actor(self.subject, result.id)
            self._referrer, self.zone = self.zone, result.zone
            self._tried.clear()
            return True
        # It is still on its way, or else the zone that it left will by now have forgotten it too.
        if self._referrer is not None:
            self.zone, self._referrer = self._referrer, None
            return True
        self._tried.add(self.zone)
        for zone in self._atlas.names:
            if zone not in self._tried:
                self.zone = zone
                return True
        self._tried.clear()
        return False

    def _forget_actor(self) -> bool:
        was_known = self._directory.actor_id(self.subject) is not None
        self._directory.forget_actor(self.subject)
        return was_known
