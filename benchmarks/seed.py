"""Fills a stopped game with players: `python -m benchmarks.seed sayso|stock PLAYERS ROOM_SIZE`.

Players start in rooms of ROOM_SIZE, each with an exit `hall` that gathers them into rooms of forty.
"""

import sys
from collections.abc import Callable
from typing import Any

import django
import evennia
from django.contrib.auth.hashers import make_password
from django.db import transaction

from benchmarks.load import HALL, LATECOMERS, PASSWORD, player_name


def _sayso_player(name: str, hashed: str) -> Any:
    from game.creation import from_template
    from game.registry import default_ruleset
    from world.characters.sheets import SheetHandler
    from world.core.settings import rates
    from world.presence import accounts
    from world.stage import rooms

    who, sheet = (
        accounts.create(name, hashed),
        from_template(default_ruleset(), default_ruleset().templates["bruiser"], rates()),
    )
    SheetHandler(who.id).start(default_ruleset(), sheet)
    return rooms.lookup(who.id)


def _stock_player(name: str, hashed: str) -> Any:
    from evennia.utils.create import create_account

    account = create_account(name, None, None)
    account.password = hashed
    account.save()
    character, _ = account.create_character(key=name, location=None)
    account.db._last_puppet = character
    return character


def main(kind: str, players: int, size: int) -> None:
    django.setup()
    evennia._init()
    from evennia.utils.create import create_object

    def room(name: str) -> Any:
        return create_object("typeclasses.rooms.Room", name, nohome=True, attributes=[("ruleset", "rocket")])

    make: Callable[[str, str], Any] = _sayso_player if kind == "sayso" else _stock_player
    # Logging 500 in at stock's cost would take minutes, so only the latecomers pay it.
    usual = make_password(PASSWORD, hasher="default" if kind == "sayso" else "pbkdf2_sha256")
    cheap = make_password(PASSWORD)
    with transaction.atomic():
        for number in range(players + LATECOMERS):
            if number % HALL == 0:
                hall = room(f"Hall {number}")
            if number % size == 0:
                parlour = room(f"Parlour {number}")
                create_object("typeclasses.exits.Exit", "hall", parlour, destination=hall, nohome=True)
            make(player_name(number), cheap if number < players else usual).db.prelogout_location = parlour
        if kind == "sayso":
            from world.models import Tuned

            Tuned.objects.bulk_create(
                Tuned(name, 0) for name in ("guard.victim", "guard.pair", "timer.support", "limit.daily")
            )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
