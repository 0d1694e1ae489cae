"""Applies whatever has fallen due. Safe to run twice; an idle character costs it nothing."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from world.characters import sheets
from world.conflicts import playing
from world.core import clock
from world.core.transactions import log_errors, reconnect_if_broken
from world.ledger import facts
from world.models import ConflictRow, Delay, Fact, SheetRow, Utterance
from world.roleplay import claims, logs, recap
from world.triggers import firing

INTERVAL = 0.5
TIDY_INTERVAL = 60
_BATCH = 100
"""Rows of one kind in one tick, so that a backlog never stalls the game."""
_RETRY = 30
_failed: dict[tuple[str, int], float] = {}


def tick() -> None:
    reconnect_if_broken()
    with log_errors("The clock's heartbeat"):
        clock.heartbeat()
    with log_errors("The ticker"):
        now, real = clock.now(), clock.uptime()
        _each(SheetRow.objects.filter(due__lte=now).order_by("due"), sheets.recover)
        _each(ConflictRow.objects.filter(due__lte=real).order_by("due"), playing.attend)
        if (closing := Utterance.objects.filter(closes__lte=real)).exists():
            with log_errors("Ending claims"):
                claims.lapse(closing)
            _each(closing.order_by("closes"), claims.close_window)
        _each(Fact.objects.filter(due__lte=now).order_by("due"), facts.unlock)
        _each(Delay.objects.filter(due__lte=now).order_by("due", "id"), firing.run_delay)
        firing.strike_hours()


def tidy() -> None:
    """Housekeeping that is in no hurry."""
    for chore in (logs.end_abandoned, recap.forget_old_lines):
        with log_errors("Tidying"):
            chore()


def _each(due: QuerySet[Any], handle: Callable[[int], None]) -> None:
    """Handle each row in its own transaction. One that fails is logged, and rested before another try."""
    kind = due.model.__name__
    for key in [key for key, until in _failed.items() if until <= clock.wall()]:
        del _failed[key]
    resting = [row for each, row in _failed if each == kind]
    due = due.exclude(pk__in=resting) if resting else due
    for row in list(due.values_list("pk", flat=True)[:_BATCH]):
        _failed[kind, row] = clock.wall() + _RETRY
        with log_errors(f"{kind} {row}"):
            handle(row)
            del _failed[kind, row]
