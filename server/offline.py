"""The subcommands that work on a game's database from outside it."""

import atexit
import itertools
import os
import secrets
import shutil
import sys
import tempfile
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection, connections

from game import worldfile
from game.refusal import Refusal
from game.text import count
from server import datafolder, pairing, preparing
from server.site import Problem, Site


def set_up(site: Site) -> None:
    if not os.access(".", os.R_OK | os.X_OK) or not os.stat(".").st_nlink:
        os.chdir("/")  # loading Evennia leaves the working folder, and must be able to come back
    os.environ.update(site.environment())
    django.setup()
    atexit.register(connections.close_all)  # SQLite's last connection moves its log into the database


def open_game(site: Site) -> None:
    """Load a game without locking its folder, for work that is safe while it runs."""
    datafolder.require_game(site)
    pairing.check(site)
    set_up(site)
    if not preparing.is_current():
        raise Problem(
            "This game's database is not up to date. Start the game once with 'sayso', then try again."
        )
    preparing.start_evennia()


def shell(site: Site, code: str | None) -> None:
    """Open Django's shell on a game, or run some code in it."""
    open_game(site)
    if code is None and sys.stdin.isatty():
        print("A running game keeps its own copy of much in memory. Stop it before changing anything here.")
    call_command("shell", command=code, verbosity=0)


def check_world(path: Path, plugins_of: Site | None = None) -> None:
    """Say whether a world file is good, with a game's plugins. The data folder that Evennia needs is a temporary one."""
    os.environ.pop("SAYSO_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        datafolder.prepare(scratch := Site(Path(folder)))
        if plugins_of and plugins_of.plugins.is_dir() and plugins_of.own_settings.is_file():
            shutil.copytree(plugins_of.plugins, scratch.plugins, dirs_exist_ok=True)
            shutil.copy(plugins_of.own_settings, scratch.own_settings)
        set_up(scratch)
        _make_empty_tables()
        preparing.start_evennia()
        world = preparing.read_world(path)
    rooms = world.rooms.values()
    totals = {
        "room": len(rooms),
        "exit": sum(len(each.exits) for each in rooms),
        "trigger": sum(len(each.triggers + each.triggers_off) for each in rooms),
        "sparring partner": sum(len(each.partners) for each in rooms),
        "template": sum(map(len, world.templates.values())),
    }
    extras = {
        "opponent": sum(len(each.opponents) for each in rooms),
        "detail": sum(len(each.details) for each in rooms),
        "setting": len(world.settings),
        "help page": len(world.help),
        "fact": len(world.facts),
        "subject": len(world.subjects),
    }
    totals |= {name: amount for name, amount in extras.items() if amount}
    print(f"The file is good: {', '.join(count(amount, name) for name, amount in totals.items())}.")
    if not world.lobby:
        print("It names no lobby, so it can add to a game but cannot start one.")
    from world.triggers import clashes

    for each in clashes.in_world(world):
        print(each)


def _make_empty_tables() -> None:
    """Reading a file looks up the game's settings, and a plugin may look up more. Migrating would take ten seconds."""
    with connection.schema_editor() as editor:
        for model in apps.get_app_config("world").get_models():
            editor.create_model(model)


def export_world(site: Site, path: Path) -> None:
    open_game(site)
    from world.worldfiles import exporting

    world = exporting.export()
    text = worldfile.write(world).encode()
    try:
        if path.is_file() and path.read_bytes() not in (b"", text):
            names = (path.with_name(f"{path.name}.{number}") for number in itertools.count(1))
            kept = path.rename(next(each for each in names if not each.exists()))
            print(f"The file that was there is kept as {kept}.")
        path.write_bytes(text)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {count(len(world.rooms), 'room')} to {path}.")
    for name in exporting.astray():
        print(
            f"A trigger in {name} no longer fits it. If it names a missing exit, it is written under triggers_off;"
        )
        print("if it uses a word of a plugin that has been removed, it is left out.")


def reset_password(site: Site, name: str, password: str | None) -> None:
    """Set a character's password. With none given, make one up and show it."""
    open_game(site)
    from world.characters import lookup
    from world.core import audit
    from world.core.transactions import transaction
    from world.presence import accounts
    from world.stage import accounts as stage

    if (found := lookup.named(name)) is None:
        raise Problem(f"There is no character called '{name}'.")
    chosen = password or secrets.token_urlsafe(12)
    try:
        accounts.check_password_strength(name, chosen)
    except Refusal as refusal:
        raise Problem(refusal.message) from None
    with transaction():
        stage.set_password_hash(found.profile.account, accounts.hash_password(chosen))
        audit.record("The operator", "password", found.profile.name, "reset")
    print(f"{found.profile.name}'s password is {'changed' if password else f'now {chosen}'}")
