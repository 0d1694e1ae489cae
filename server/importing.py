"""`sayso world import`: say what a file would do, back up, and bring it into a stopped or a running game."""

import atexit
import os
import shutil
import tempfile
import time
from pathlib import Path

from game.refusal import Refusal
from game.worldfile import WorldSpec
from server import backups, datafolder, offline, pairing, preparing
from server.site import Problem, Site


def import_world(site: Site, path: Path, *, dry_run: bool, prune: bool) -> None:
    try:
        if dry_run:
            _open_unchanged(site)
            _show_plan(preparing.read_world(path), prune=prune)
            print("This was a dry run, so nothing was changed.")
        elif datafolder.is_in_use(site):
            offline.open_game(site)
            if _show_plan(preparing.read_world(path), prune=prune):
                _back_up(site)
            print(_hand_over(path, prune=prune))
        else:
            with datafolder.lock(site, "It has only just started. Try again."), pairing.holding(site):
                _import_alone(site, path, prune=prune)
    except Refusal as refusal:
        raise Problem(f"{path}: {refusal.message}") from None


def _open_unchanged(site: Site) -> None:
    """Open a game to read it. If there is none yet, an empty one in a temporary folder stands in."""
    if site.secret.exists():
        offline.open_game(site)
        return
    os.environ.pop("SAYSO_DATABASE_URL", None)
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp(prefix="sayso-"))
    offline.set_up(Site(Path(folder)))
    preparing.migrate(lambda line: None)
    preparing.start_evennia()


def _import_alone(site: Site, path: Path, *, prune: bool) -> None:
    offline.set_up(site)
    preparing.migrate(print)
    preparing.start_evennia()
    from world.core import clock
    from world.stage import rooms
    from world.worldfiles import importing

    world = preparing.read_world(path)
    if _show_plan(world, prune=prune) and rooms.lobby():
        _back_up(site)
    clock.resume()  # or a change of the clock's speed would count the time since the stop as play
    print(importing.apply(world, prune=prune))


def _show_plan(world: WorldSpec, *, prune: bool) -> bool:
    """Print what an import would do. Returns whether that is anything."""
    from world.worldfiles import planning

    plan = planning.plan(world, prune=prune)
    for line in plan.listing():
        print(line)
    return not plan.is_empty


def _back_up(site: Site) -> None:
    print(f"The game is backed up first, as {backups.automatic(site, 'import')}")


def _hand_over(path: Path, *, prune: bool) -> str:
    """Wait for the game's answer, for as long as it is making progress."""
    from world.models import ImportRequest
    from world.worldfiles.handover import PARTLY, PATIENCE

    request = ImportRequest.objects.create(
        data=path.read_bytes(), prune=prune, expires=time.time() + PATIENCE
    )
    row = ImportRequest.objects.filter(pk=request.pk).defer("data")
    while request.answer in ImportRequest.UNANSWERED and time.time() < request.expires:
        time.sleep(0.1)
        request = row.first() or request
    row.delete()
    if request.answer in ImportRequest.UNANSWERED:
        raise Problem(
            f"The running game has not answered. {PARTLY if request.answer else 'Nothing was changed.'}"
        )
    if request.is_refused:
        raise Refusal(request.answer)
    return request.answer
