"""Bringing a database up to date, and furnishing a new one."""

import contextlib
import io
import os
import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path

import evennia
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from game import worldfile
from game.refusal import Refusal
from game.screen import Line
from game.worldfile import WorldSpec
from server import datafolder, migrating, plugins, postgres
from server.reports import IN_JOURNAL
from server.site import Problem, Site, database_url

type Report = Callable[[str], None]


def is_current() -> bool:
    """Whether the database needs no migration. One that is lost, damaged or from a newer release is refused."""
    site = Site.from_environment()
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        is_damaged = not database_url() and not isinstance(error, OperationalError)
        advice = f". {datafolder.way_back(site)}" if is_damaged else ""
        raise Problem(f"Cannot open the database: {' '.join(str(error).split())}{advice}") from None
    if not _has_tables():
        datafolder.refuse_if_lost(site)
    datafolder.refuse_if_left_behind(site)
    known = executor.loader.disk_migrations
    if any(key[0] == "world" and key not in known for key in executor.loader.applied_migrations):
        raise Problem(
            "This game's data was saved by a newer Sayso. It has not been touched; upgrade Sayso to open it."
        )
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def _has_tables() -> bool:
    return "world_profile" in connection.introspection.table_names()


def migrate(report: Report) -> None:
    """Bring the tables up to date, and then the search index, which neither an upgrade nor a move copies."""
    from world.ledger import index
    from world.models import Fact

    if not is_current():
        if database_url():
            postgres.check_encoding()
        if _has_tables():
            migrating.upgrade(Site.from_environment(), report)
        else:
            report("Creating the database (about half a minute)...")
            migrating.create()
    if not index.is_filled():
        if Fact.objects.exists():
            report("Indexing the facts for search...")
        index.fill()


def start_evennia() -> None:
    """Start Evennia, which registers the built-in features, and then load the plugins."""
    with contextlib.redirect_stdout(io.StringIO()):  # it remarks on a database with no tables
        evennia._init()
    _load_plugins(Site.from_environment())


@cache
def _load_plugins(site: Site) -> None:
    from world.core.app import app

    plugins.load(app, site)


def read_world(path: Path) -> WorldSpec:
    """Read a world file. Evennia must have been started, since a room's verbs are checked against the game's."""
    from world.core import settings

    try:
        return worldfile.read(path.read_bytes(), settings=settings.declared())
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        pointer = "".join(f"\n    {each.text}" for each in refusal.more if isinstance(each, Line))
        raise Problem(f"{path}: {refusal.message}{pointer}") from None


def prepare_game(report: Report, world: Path | None = None) -> bool:
    """Migrate, and make the world and its owner if the game is new. Returns whether it was."""
    migrate(report)
    start_evennia()
    from world.stage import rooms
    from world.worldfiles import starter

    if not starter.is_new():
        datafolder.note_game(Site.from_environment())
        return False
    if needs_world := world or not rooms.lobby():
        report(f"Building the world from {world}..." if world else "Building the starter world...")
    given = os.environ.get("SAYSO_ADMIN_PASSWORD")
    password = given or secrets.token_urlsafe(12)
    try:
        starter.create(read_world(world or starter.WORLD) if needs_world else None, password)
    except Refusal as refusal:
        raise Problem(f"{world}: {refusal.message}") from None
    datafolder.note_game(Site.from_environment())
    if given:
        shown = "the password from SAYSO_ADMIN_PASSWORD"
    elif os.environ.get(IN_JOURNAL):
        shown = f"a password that nobody knows. To choose one, run 'sayso password {starter.OWNER}'"
    else:
        shown = f"the password {password} (shown only this once)"
    report(f"Created the account '{starter.OWNER}', with {shown}.")
    return True


def report_withheld_posts(report: Report) -> None:
    """Tell the operator why a webhook that they have set up gets nothing."""
    from world.staff.webhook import sending

    if sending.is_withheld():
        report(sending.WITHHELD)


def redo_removals(report: Report) -> None:
    """Remove again whatever a restore has brought back, before anyone can read it."""
    from server import removals

    if redone := removals.reconcile():
        report(
            f"The backup was older than {redone:,} of staff's voids, erasures and purges, so those are done again. "
            "'audit' lists them."
        )
