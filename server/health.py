"""Whether the Server is well: it answers a command, its ticker turns, and it can save."""

from collections.abc import Callable
from typing import Any

from django.db import Error

from game.refusal import BROKEN
from game.screen import Block, Line
from server.runtime import running
from server.sessions import Session
from typeclasses import ticker
from world.core import clock, storage
from world.core.transactions import unsynced_transaction

_SURE = 3
"""Checks in a row that must agree before the operator is told, so that a moment's lock is no news."""


class _Visitor(Session):
    """A connection that nobody is on, which keeps what it is shown."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.init_session("health", "", running.SESSION_HANDLER)
        self.shown: list[Block] = []

    def show(self, *blocks: Block) -> None:
        self.shown += blocks

    def data_out(self, **kwargs: Any) -> None:
        """Only Evennia's report of an error comes this way, and that is no answer."""


def _answers_a_command() -> bool:
    visitor: Any = _Visitor()
    visitor.execute_cmd("look")
    return bool(visitor.shown) and not any(
        isinstance(each, Line) and each.text == BROKEN for each in visitor.shown
    )


def _why_it_cannot_save() -> str:
    """Try a write, unless the ticker is already trying to. Returns nothing if it succeeds."""
    try:
        if not storage.why_not_saving():
            with unsynced_transaction():  # anyone may ask, and the game must not wait on the disk for each
                clock.check_writable()
    except Error as error:
        if not storage.note_failure(error):
            return "the database reports an error"
    return storage.why_not_saving()


def faults() -> list[str]:
    """A sentence for each thing that is wrong."""
    found = []
    if cause := _why_it_cannot_save():
        found.append(f"The game cannot save: {cause}.")
    if not _answers_a_command():
        found.append("The game does not answer commands.")
    if not ticker.is_turning():
        found.append("The ticker has stopped.")
    return found


class SavingWatch:
    """Tells the operator, once, when the game cannot save, and when it can again."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._can_save = True
        self._disagreeing = 0

    def check(self) -> None:
        """Call it every second. The clock's heartbeat finds a fault even when nobody is playing."""
        cause = storage.why_not_saving()
        can_save = not cause
        if can_save == self._can_save:
            self._disagreeing = 0
            return
        self._disagreeing += 1
        if self._disagreeing >= _SURE:
            self._can_save, self._disagreeing = can_save, 0
            if can_save:
                self._report("The game can save again.")
            else:
                self._report(f"The game cannot save: {cause}. It refuses changes until it can.")
