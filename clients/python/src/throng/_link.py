"""Keeps a session connected: it dials, pings, gives up and dials again, and moves the bytes."""

import math
import time
from collections.abc import Callable, Sequence

from throng import v1
from throng._connection import Connection, wait_for_any
from throng._errors import Error
from throng._session import Session
from throng._timers import BackOff, Watchdog
from throng._wayfinder import Wayfinder

_CONFIRMATION_PERIOD_S = 0.25


class Link:
    """It raises no Error. One that ends it is left in `failure`; `on_loss` gets the others."""

    def __init__(self, way: Wayfinder, session: Session, reconnects: bool, patience: float,
                 on_loss: Callable[[Error], None]) -> None:
        self.way = way
        self.connection: Connection | None = None
        self.failure: Error | None = None
        self._session = session
        self._reconnects = reconnects
        self._on_loss = on_loss
        self._back_off = BackOff()
        self._watchdog = Watchdog(patience)
        self._longest_wait = min(_CONFIRMATION_PERIOD_S, patience / 4)
        self._confirmed_at = -math.inf

    @property
    def address(self) -> str:
        return self.way.endpoint.address

    @property
    def idle_time(self) -> float:
        """For how many seconds it has nothing to do, unless its connection has."""
        if self.connection:
            return self._longest_wait
        return max(0, self._back_off.retry_at - time.monotonic())

    def write(self) -> None:
        now = time.monotonic()
        if self.failure or now < self._back_off.retry_at:
            return
        try:
            connection = self.connection or self._dial()
            for message in self._session.take_unsent():
                connection.send(message)
            if self._watchdog.should_ping(now) and self._session.welcome:
                connection.send(v1.ClientMessage(ping=v1.Ping()))
            if now - self._confirmed_at >= _CONFIRMATION_PERIOD_S and (
                    confirmation := self._session.take_confirmation()):
                connection.send(confirmation)
                self._confirmed_at = now
            connection.flush()
        except Error as error:
            self.lose(error)

    def read(self) -> None:
        if self.connection is None:
            return
        if self.connection.read():
            self._watchdog.hear(time.monotonic())
        elif self._watchdog.has_run_out(time.monotonic()):
            self.lose(Error(f"{self.address} has stopped answering", retry=True))

    def receive(self) -> v1.ServerMessage | None:
        try:
            return self.connection.receive() if self.connection else None
        except Error as error:
            self.lose(error)
            return None

    def note_welcome(self, welcome: v1.Welcome) -> None:
        self.way.arrive(welcome)
        self._back_off.succeed()

    def lose(self, error: Error) -> None:
        # To be sent on before a welcome is a part of connecting, and no loss.
        is_sent_on = error.retry and self.way.move_on() and self._session.welcome is None
        if not error.retry or not (self._reconnects or is_sent_on):
            self.failure = error
        self.drop(str(error))
        if self.failure is None and not is_sent_on:
            self._back_off.fail(time.monotonic(), self.way.has_choice)
            self._on_loss(error)

    def drop(self, cause: str) -> None:
        if self.failure is None and self._session.is_in_doubt:
            self.failure = Error(f"{cause}; a client with no name cannot learn how its batches "
                                 "went")
        if self.connection:
            self.connection.close()
            self.connection = None
        self._session.lose_connection()

    def close(self) -> None:
        if self.connection:
            for message in self._session.take_unsent():
                self.connection.send(message)
            if confirmation := self._session.take_confirmation():
                self.connection.send(confirmation)
            self.connection.finish()
            self.connection = None
        self.failure = self.failure or Error("the client is closed")
        self._session.lose_connection()

    def _dial(self) -> Connection:
        self.connection = Connection(self.way.endpoint)
        self.connection.send(self._session.hello(self.way.zone))
        self._watchdog.hear(time.monotonic())
        return self.connection


def wait_for_links(links: Sequence[Link], seconds: float) -> None:
    """Until one may have something to do, or the time is up."""
    wait_for_any([link.connection for link in links if link.connection],
                 min(seconds, *(link.idle_time for link in links)))
