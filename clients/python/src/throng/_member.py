"""A client as its cluster drives it: one of several that share a wait."""

from collections.abc import Callable

from throng._client import Client
from throng._errors import Error
from throng._link import Link


class Member(Client):
    #: The cluster's own `on_disconnect`, so that the game is free to set the client's.
    on_loss: Callable[[Error], None] | None = None

    @property
    def link(self) -> Link:
        return self._link

    @property
    def has_room_for_batch(self) -> bool:
        return self._session.outbox.has_room_for_batch

    @property
    def is_settled(self) -> bool:
        return self._session.is_settled

    def exchange(self) -> bool:
        """A poll with no wait. False if nothing happened that the game could notice."""
        with self._turn:
            return self._exchange()

    def _note_loss(self, error: Error) -> None:
        super()._note_loss(error)
        self._tell(self.on_loss, error)
