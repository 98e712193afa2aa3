"""Sorts commands into batches for the zones, and sends on those that missed their entity.

It touches no socket and no clock.
"""

from collections import deque
from dataclasses import dataclass, field

from throng import v1
from throng._atlas import Atlas
from throng._directory import Directory
from throng._errand import ClusterResult, Errand, Subject, subject_of
from throng._lane import Lane
from throng._outbox import MAX_BYTES

_COMMANDS_PER_BATCH = 1000
_FORGOTTEN = "it has been dealt with, but the server has forgotten how it went"


@dataclass(slots=True)
class Batch:
    zone: str
    commands: list[v1.Command] = field(default_factory=list)
    #: The errands of those commands, in their order, each run with its lane if it has one.
    shares: list[tuple[Lane | None, list[Errand]]] = field(default_factory=list)


class Router:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self._directory = Directory()
        # Each lane is either in one queue or in one batch. An errand in a queue is for that zone.
        self._lanes: dict[Subject, Lane] = {}
        self._queues: dict[str, deque[Lane | Errand]] = {name: deque() for name in atlas.names}

    def add(self, errand: Errand) -> None:
        command, names = errand.command, self.atlas.names
        subject = subject_of(command)
        is_placed = errand.is_spawn or bool(command.instance)
        if len(names) == 1 or (command.instance and command.instance not in names):
            self._queues[self.atlas.start_of(command)].append(errand)
        elif subject is not None:
            self._lane_of(subject, command, is_placed).waiting.append(errand)
        elif is_placed:
            self._queues[self.atlas.start_of(command)].append(errand)
        else:
            self._add_to_all(errand)

    def take_batch(self, zone: str) -> Batch | None:
        """None if there is nothing for that zone."""
        queue, batch, bytes_left = self._queues[zone], Batch(zone), MAX_BYTES
        while queue and (places := _COMMANDS_PER_BATCH - len(batch.commands)):
            sender = queue[0]
            if isinstance(sender, Lane):
                lane, share = sender, sender.take_share(places, bytes_left)
            else:
                lane, share = None, [sender] if sender.size <= bytes_left else []
            if not share:
                break
            queue.popleft()
            bytes_left -= sum(errand.size for errand in share)
            batch.commands += [lane.command_of(each) if lane else each.command for each in share]
            batch.shares.append((lane, share))
        return batch if batch.commands else None

    def take_acknowledgement(self, batch: Batch, answer: v1.Acknowledgement) -> None:
        results = iter(answer.results or [v1.CommandResult(refusal=_FORGOTTEN)
                                          for _ in batch.commands])
        for lane, share in batch.shares:
            outcomes = [ClusterResult(next(results), batch.zone, answer.tick, answer.forgotten)
                        for _ in share]
            if lane is None:
                share[0].finish(outcomes[0])
                continue
            lane.take_outcomes(share, outcomes)
            if lane.waiting:
                self._queues[lane.zone].append(lane)
            else:
                del self._lanes[lane.subject]

    def _lane_of(self, subject: Subject, command: v1.Command, is_placed: bool) -> Lane:
        if subject not in self._lanes:
            last_seen = None if is_placed else self._directory.zone_of(subject)
            zone = last_seen or self.atlas.start_of(command)
            self._lanes[subject] = Lane(subject, zone, self.atlas, self._directory)
            self._queues[zone].append(self._lanes[subject])
        return self._lanes[subject]

    def _add_to_all(self, errand: Errand) -> None:
        outcomes: list[ClusterResult] = []

        def note(outcome: ClusterResult) -> None:
            outcomes.append(outcome)
            if len(outcomes) == len(self._queues):
                # A zone that has forgotten may have applied it, which outweighs a refusal.
                errand.finish(min(
                    outcomes, key=lambda each: (bool(each.result.refusal), not each.forgotten)))

        for queue in self._queues.values():
            queue.append(Errand(errand.command, note))
