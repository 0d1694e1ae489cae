"""Runs the jobs that features register with `app.job`. Safe to run twice; an idle character costs it nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from world.core import clock, storage
from world.core.app import app
from world.core.events import Event, publish
from world.core.transactions import log_errors, reconnect_if_broken

INTERVAL = 0.5
_BATCH = 100
"""Rows of one kind in one tick, so that a backlog never stalls the game."""
_RETRY = 30
_REST = 10
"""How many times as long as a failed try at saving took to wait before the next. A silent host makes each one slow."""
_failed: dict[tuple[str, int], float] = {}
_last_run: dict[object, float] = {}


class SavingChanged(Event, frozen=True):
    """The game has stopped being able to save, or with no `cause`, can again."""

    cause: str


@dataclass
class _Outage:
    published: str = ""
    next_try: float = 0


_outage = _Outage()


def tick() -> None:
    """Run each job whose time has come. One that fails is logged, and stops no other.

    While the game cannot save, it only tries to.
    """
    with log_errors("The clock's heartbeat"):
        reconnect_if_broken()
        if storage.why_not_saving():
            _try_to_save()
        else:
            clock.heartbeat()
            clock.compare_with_system()
    if (cause := storage.why_not_saving()) != _outage.published:
        _outage.published = cause
        publish(SavingChanged(cause))
    for job in app.jobs:
        if storage.why_not_saving():
            return
        with log_errors(f"The ticker's job {getattr(job.call, '__qualname__', job.call)}"):
            now = clock.elapsed()
            if job not in _last_run or now - _last_run[job] >= job.every:
                _last_run[job] = now
                job.call()


def _try_to_save() -> None:
    if (began := clock.elapsed()) < _outage.next_try:
        return
    if storage.try_again(lambda: clock.heartbeat(force=True)):
        clock.unpause()
    else:
        _outage.next_try = began + (clock.elapsed() - began) * _REST


def handle_each(due: QuerySet[Any], handle: Callable[[int], None]) -> None:
    """Call `handle` with the key of each of a batch of rows. One that fails is logged, and tried again later."""
    kind = due.model.__name__
    for key in [key for key, until in _failed.items() if until <= clock.elapsed()]:
        del _failed[key]
    resting = [row for each, row in _failed if each == kind]
    due = due.exclude(pk__in=resting) if resting else due
    for row in list(due.values_list("pk", flat=True)[:_BATCH]):
        _failed[kind, row] = clock.elapsed() + _RETRY
        with log_errors(f"{kind} {row}"):
            handle(row)
            del _failed[kind, row]
        if storage.why_not_saving():  # which is no fault of this row's
            _failed.pop((kind, row), None)
            return
