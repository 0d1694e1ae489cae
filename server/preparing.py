"""Bringing a database up to date, and furnishing a new one."""

import contextlib
import io
import os
import secrets
from collections.abc import Callable

import evennia
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from server.site import Problem

type Report = Callable[[str], None]


def migrate(report: Report) -> None:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise Problem(f"Cannot open the database: {' '.join(str(error).split())}") from None
    applied, known = set(executor.loader.applied_migrations), executor.loader.disk_migrations
    if any(key[0] == "world" and key not in known for key in applied):
        raise Problem(
            "This game's data was saved by a newer Sayso. It has not been touched; upgrade Sayso to open it."
        )
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    report("Upgrading the database..." if applied else "Creating the database (about ten seconds)...")
    with contextlib.redirect_stdout(io.StringIO()):  # some of Evennia's migrations chat
        call_command("migrate", interactive=False, verbosity=0)


def prepare_game(report: Report) -> None:
    migrate(report)
    evennia._init()
    from world import starter

    if starter.is_new():
        report("Building the starter world...")
        given = os.environ.get("SAYSO_ADMIN_PASSWORD")
        password = given or secrets.token_urlsafe(12)
        starter.create(password)
        shown = (
            "the password from SAYSO_ADMIN_PASSWORD"
            if given
            else f"the password {password} (shown only this once)"
        )
        report(f"Created the account '{starter.OWNER}', with {shown}.")
