"""Importing beside a running game. The command leaves the file in the database, and the game's ticker brings it in.

Only the game itself may write to its world, since it keeps much of it in memory.
"""

import time

from game import worldfile
from game.refusal import BROKEN, Refusal
from game.steps import Steps
from world.core import settings, ticker
from world.core.app import App
from world.core.events import publish
from world.core.transactions import log_errors, transaction
from world.models import ImportRequest
from world.staff.events import SettingChanged
from world.worldfiles import importing, planning

PATIENCE = 120
"""Seconds for which the command waits for a game that is making no progress."""
PARTLY = "Part of the file may be in. Importing it again brings in the rest."
_STOPPED_TWICE = "The game stopped twice during this import, so it has not been tried a third time."

_under_way: dict[int, Steps[str]] = {}
"""The import that this process has begun, under its request's id."""


def register(app: App) -> None:
    app.job(take_requests, every=1)


def take_requests() -> None:
    """Give a slice of time to a file that is waiting. At its end, leave the answer for the command."""
    waiting = ImportRequest.objects.filter(answer__in=ImportRequest.UNANSWERED).defer("data")
    if (request := waiting.order_by("pk").first()) is None:
        _under_way.clear()
        return
    if request.pk not in _under_way or not request.answer:
        _under_way.clear()
        _under_way[request.pk] = _importing(request)
    elif request.expires < time.time() + PATIENCE / 2:
        _extend(request)
    ticker.repeat(lambda: _take_a_step(request))


def _extend(request: ImportRequest, **also: str) -> None:
    """Have the command wait longer."""
    with transaction():
        ImportRequest.objects.filter(pk=request.pk).update(expires=time.time() + PATIENCE, **also)


def _take_a_step(request: ImportRequest) -> bool:
    """Returns whether there are more."""
    answer, is_refused = f"{BROKEN} {PARTLY}", True
    with log_errors("An import"):
        try:
            next(_under_way[request.pk])
        except StopIteration as done:
            answer, is_refused = done.value, False
        except Refusal as refusal:
            answer = refusal.message
        else:
            return True
    _under_way.clear()
    with transaction():
        ImportRequest.objects.filter(pk=request.pk).update(answer=answer, is_refused=is_refused)
        ImportRequest.objects.filter(expires__lt=time.time()).delete()
    return False


def _importing(request: ImportRequest) -> Steps[str]:
    """The try is counted before the file is even read, so that it counts if the Server dies of it."""
    tries = ImportRequest.UNANSWERED.index(request.answer) + 1
    if tries == len(ImportRequest.UNANSWERED):
        raise Refusal(f"{_STOPPED_TWICE} {PARTLY}")
    if request.expires < time.time():
        raise Refusal("The command had stopped waiting.")
    _extend(request, answer=ImportRequest.UNANSWERED[tries])
    world = yield from worldfile.reading(bytes(request.data), settings=settings.declared())
    plan = yield from planning.working_out(world, prune=request.prune)
    with transaction():
        importing.apply_theme(plan.changes)
        for name in plan.changes.settings:
            publish(SettingChanged(settings.find(name).name))
    try:
        return (yield from importing.applying_the_rest(world, plan, prune=request.prune))
    except Refusal as refusal:
        raise Refusal(f"{refusal.message} {PARTLY}") from None
