"""Runs the jobs that features register with `app.job`. Safe to run twice; an idle character costs it nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import QuerySet

from world.core import clock, storage
from world.core.app import app
from world.core.events import Event, publish
from world.core.transactions import log_errors, reconnect_if_broken

INTERVAL = 0.5
SLICE = 0.003
"""Seconds after which a job stops, at the end of the row that it is on, so that players' commands get a turn."""
_BATCH = 100
_RETRY = 30
_REST = 10
"""After a failed try at saving, wait this many times its duration. A host that does not answer makes each try slow."""
_failed: dict[tuple[str, int], float] = {}
_last_run: dict[object, float] = {}
_is_cut_short = False
"""Whether the job that is running has stopped with work left."""


class SavingChanged(Event, frozen=True):
    """The game has stopped being able to save, or with no `cause`, can again."""

    cause: str


@dataclass
class _Outage:
    published: str = ""
    next_try: float = 0


_outage = _Outage()


def tick() -> None:
    """Give a slice of time to each job whose time has come."""
    for _ in steps(0):
        pass


def steps(seconds: float) -> Iterator[None]:
    """Run one tick, yielding after each job. Jobs with work left run again in turn, for up to `seconds`.

    A job that fails is logged, and stops no other. While the game cannot save, a tick only tries to.
    """
    global _is_cut_short
    _keep_time()
    began = clock.elapsed()
    jobs = [job for job in app.jobs if job not in _last_run or began - _last_run[job] >= job.every]
    while jobs:
        for job in jobs:
            if storage.why_not_saving():
                return
            _last_run[job], _is_cut_short = began, False
            with log_errors(f"The ticker's job {getattr(job.call, '__qualname__', job.call)}"):
                job.call()
            if _is_cut_short:
                _last_run.pop(job, None)
            yield
        if clock.elapsed() - began >= seconds:
            return
        jobs = [job for job in jobs if job not in _last_run]


def _keep_time() -> None:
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


def _try_to_save() -> None:
    if (began := clock.elapsed()) < _outage.next_try:
        return
    if storage.try_again(lambda: clock.heartbeat(force=True)):
        clock.unpause()
    else:
        _outage.next_try = began + (clock.elapsed() - began) * _REST


def _for_a_slice[T](work: Iterable[T]) -> Iterator[T]:
    """Yield items until `SLICE` has passed, and at least one. If time runs out, the job is marked to run again."""
    global _is_cut_short
    end = clock.elapsed() + SLICE
    for each in work:
        yield each
        if clock.elapsed() >= end:
            _is_cut_short = True
            return


def repeat(step: Callable[[], object]) -> None:
    """Call a function until it returns something false, to say that it has finished, or the slice is over."""
    for _ in _for_a_slice(count()):
        if not step():
            return


def handle_each(due: QuerySet[Any], handle: Callable[[int], None]) -> None:
    """Call `handle` with the key of each row that a slice has time for. One that fails is logged, and tried later."""
    kind = due.model.__name__
    for key in [key for key, until in _failed.items() if until <= clock.elapsed()]:
        del _failed[key]
    resting = [row for each, row in _failed if each == kind]
    due = due.exclude(pk__in=resting) if resting else due
    for row in _for_a_slice(list(due.values_list("pk", flat=True)[:_BATCH])):
        _failed[kind, row] = clock.elapsed() + _RETRY
        with log_errors(f"{kind} {row}"):
            handle(row)
            del _failed[kind, row]
        if storage.why_not_saving():  # which is no fault of this row's
            _failed.pop((kind, row), None)
            return
