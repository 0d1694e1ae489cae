"""Doing a client's request at most once, and never taking one for done that was not.

An action is one transaction, with its receipt in it. A typed command may be any number of them, and may change
Evennia's objects outside them all. So its receipt is stored as begun with its first write, and as done after its last.
"""

from collections.abc import Callable
from contextvars import ContextVar

import msgspec
from django.db.models import QuerySet

from game.refusal import Refusal
from world.core import paging
from world.core.app import App
from world.core.transactions import log_errors, transaction, unsynced_transaction, with_first_write
from world.models import Receipt
from world.roleplay.events import LineAdded

INTERRUPTED = "The game restarted as that arrived. Check whether it took effect, and if not, send it again."
_MOST_KEPT = 200

_running: ContextVar[tuple[int, str] | None] = ContextVar("running", default=None)
"""The character and the key of the command that is running."""


def register(app: App) -> None:
    app.listener(LineAdded, _finish_with_line, in_transaction=True)


def _finish_with_line(event: LineAdded) -> None:
    """A command that writes a line is done once the line is stored, whatever that goes on to set off."""
    if (running := _running.get()) and running[0] == event.line.author:
        _find(*running).update(is_done=True)


def _find(character: int, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(character=character, key=key)


def _store(character: int, key: str, *, is_done: bool) -> None:
    Receipt.objects.create(character=character, key=key, is_done=is_done)
    paging.keep_latest(Receipt.objects.filter(character=character), _MOST_KEPT)


def do_action(character: int, key: str, call: Callable[[], object]) -> object:
    """Run a function in one transaction with its receipt, unless that has been done."""
    if _find(character, key).exists():
        return None
    with transaction():
        _store(character, key, is_done=True)
        return call()


def do_command(character: int, key: str, call: Callable[[], object]) -> object:
    """Run a function that makes its own transactions, or repeat its answer. One that was cut short is refused."""
    stored = _find(character, key)
    if earlier := stored.first():
        if not earlier.is_done:
            raise Refusal(INTERRUPTED)
        return earlier.answer
    token = _running.set((character, key))
    try:
        with with_first_write(lambda: _store(character, key, is_done=False)):
            answer = call()
    except Refusal:
        if stored.exists():  # something small was saved on the way to refusing it
            with transaction():
                stored.delete()
        raise
    finally:
        _running.reset(token)
    with log_errors("Finishing a receipt"):
        if stored.filter(is_done=False).exists():
            with unsynced_transaction():
                stored.update(is_done=True, answer=msgspec.to_builtins(answer))
    return answer
