"""Importing beside a running game. The command leaves the file in the database, and the game's ticker brings it in.

Only the game itself may write to its world, since it keeps much of it in memory.
"""

import time

from game import worldfile
from game.refusal import BROKEN, Refusal
from world.core import settings
from world.core.app import App
from world.core.events import publish
from world.core.transactions import log_errors, transaction
from world.models import ImportRequest
from world.staff.events import SettingChanged
from world.worldfiles import importing


def register(app: App) -> None:
    app.job(take_requests, every=1)


def take_requests() -> None:
    """Import a file that is waiting, and leave the answer for the command that is waiting for it."""
    if (request := ImportRequest.objects.filter(answer="").first()) is None:
        return
    request.answer, request.is_refused = BROKEN, True
    tuned: list[str] = []
    with log_errors("An import"):
        try:
            if request.expires < time.time():
                raise Refusal("The command had stopped waiting.")
            world = worldfile.read(bytes(request.data), settings=settings.declared())
            before = settings.rates()
            request.answer, request.is_refused = importing.apply(world, prune=request.prune), False
            after = settings.rates()
            tuned = [each.name for each in map(settings.find, world.settings) if after[each] != before[each]]
        except Refusal as refusal:
            request.answer = refusal.message
    with transaction():
        request.save(update_fields=["answer", "is_refused"])
        ImportRequest.objects.filter(expires__lt=time.time()).delete()
        for name in tuned:
            publish(SettingChanged(name))
