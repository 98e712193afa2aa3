"""Keeps batches and requests until they are answered, so that each batch is applied once."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic

from throng import v1
from throng._errors import BacklogError
from throng._pending import Answer, Pending

# Those of protocol 1, as a batch may be queued before any server has stated them. The bytes leave
# room for a batch's number.
MAX_BYTES = (1 << 20) - 16
_MAX_COMMANDS = 16384


@dataclass(slots=True)
class Letter(Generic[Answer]):
    message: v1.ClientMessage
    pending: Pending[Answer]
    then: Callable[[Answer], object] | None


class Outbox:
    """It calls nothing of the game's: each `then` is put in `due`."""

    def __init__(self, limit: int, due: deque[Callable[[], object]]) -> None:
        self._limit = limit
        self._due = due
        # One queue for both, as a step must follow its batch.
        self._unsent: deque[Letter[v1.Acknowledgement] | Letter[v1.Reply]] = deque()
        self._batches: deque[Letter[v1.Acknowledgement]] = deque()
        self._requests: dict[int, Letter[v1.Reply]] = {}
        # The numbers of the last batch and the last request that were given to a connection.
        self._last_batch = 0
        self._last_request_sent = 0
        self._last_request = 0
        #: None until the first welcome says where to count from.
        self.acknowledged: int | None = None

    @property
    def unacknowledged(self) -> int:
        return len(self._batches)

    @property
    def is_empty(self) -> bool:
        return not self._batches and not self._requests

    @property
    def has_room_for_batch(self) -> bool:
        return len(self._batches) < self._limit

    @property
    def has_batch_under_way(self) -> bool:
        return bool(self._batches) and self._batches[0].message.batch.number > 0

    def add_batch(self, letter: Letter[v1.Acknowledgement]) -> None:
        count, size = len(letter.message.batch.commands), letter.message.ByteSize()
        if count > _MAX_COMMANDS or size > MAX_BYTES:
            raise ValueError(f"a batch of {count} commands in {size} bytes is over the limit of "
                             f"{_MAX_COMMANDS} commands or 1 MiB; split it")
        if not self.has_room_for_batch:
            raise BacklogError(f"{self._limit} batches await their acknowledgement", retry=True)
        self._batches.append(letter)
        self._unsent.append(letter)

    def add_request(self, letter: Letter[v1.Reply]) -> None:
        if letter.message.ByteSize() > MAX_BYTES:
            raise ValueError("a request is over the limit of 1 MiB")
        if len(self._requests) >= self._limit:
            raise BacklogError(f"{self._limit} requests await their reply", retry=True)
        self._last_request += 1
        letter.message.request.id = self._last_request
        self._requests[self._last_request] = letter
        self._unsent.append(letter)

    def resume(self, last_batch: int) -> None:
        """Takes a welcome's word: the server has the batches up to that, and will answer them."""
        if self.acknowledged is None:
            self.acknowledged = last_batch
        self._last_batch = max(self._last_batch, last_batch)
        while self._unsent and self._unsent[0].message.batch.number > 0:
            self._unsent.popleft()
        lost = [letter for letter in self._batches if letter.message.batch.number > last_batch]
        self._unsent.extendleft(reversed(lost))

    def take_unsent(self) -> Iterator[v1.ClientMessage]:
        while self._unsent:
            message = self._unsent.popleft().message
            if message.HasField("request"):
                self._last_request_sent = message.request.id
            elif message.batch.number == 0:
                self._last_batch += 1
                message.batch.number = self._last_batch
            yield message

    def take_acknowledgement(self, answer: v1.Acknowledgement) -> None:
        while self._batches and 0 < self._batches[0].message.batch.number <= answer.number:
            letter = self._batches.popleft()
            number = self.acknowledged = letter.message.batch.number
            # One for a later batch means that the server has forgotten how this one went.
            forgotten = v1.Acknowledgement(number=number, repeated=True, forgotten=True)
            self._settle(letter, answer if number == answer.number else forgotten)

    def take_reply(self, reply: v1.Reply) -> None:
        if letter := self._requests.pop(reply.id, None):
            self._settle(letter, reply)

    def lose_requests(self) -> None:
        """Refuses those that were sent, as none outlives its connection."""
        for id in [id for id in self._requests if id <= self._last_request_sent]:
            self.take_reply(v1.Reply(id=id, refusal="the connection was lost before the reply"))

    def _settle(self, letter: Letter[Answer], answer: Answer) -> None:
        letter.pending.answer = answer
        if (then := letter.then) is not None:
            self._due.append(partial(then, answer))
