"""Runs the jobs that features register with `app.job`. Safe to run twice; an idle character costs it nothing."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from world.core import clock
from world.core.app import app
from world.core.transactions import log_errors, reconnect_if_broken

INTERVAL = 0.5
_BATCH = 100
"""Rows of one kind in one tick, so that a backlog never stalls the game."""
_RETRY = 30
_failed: dict[tuple[str, int], float] = {}
_last_run: dict[object, float] = {}


def tick() -> None:
    """Run each job whose time has come. One that fails is logged, and stops no other."""
    reconnect_if_broken()
    with log_errors("The clock's heartbeat"):
        clock.heartbeat()
    for job in app.jobs:
        with log_errors(f"The ticker's job {getattr(job.call, '__qualname__', job.call)}"):
            now = clock.wall()
            if job not in _last_run or not 0 <= now - _last_run[job] < job.every:
                _last_run[job] = now
                job.call()


def handle_each(due: QuerySet[Any], handle: Callable[[int], None]) -> None:
    """Call `handle` with the key of each of a batch of rows. One that fails is logged, and tried again later."""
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
