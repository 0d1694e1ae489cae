"""Running migrations so that a kill at any moment loses one step at most, and saying how far they have got."""

import contextlib
import io
import json
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from server import backups
from server.site import Problem, Site

type Report = Callable[[str], None]

_REMIND_EVERY = 20
"""Seconds between the lines that show that a long step is still going."""


class _Executor(MigrationExecutor):
    def __init__(self, report: Report) -> None:
        super().__init__(connection)
        self._report = report
        self._steps = [step for step, _ in self.migration_plan(self.loader.graph.leaf_nodes())]

    def apply_migration(
        self, state: ProjectState, migration: Migration, *args: Any, **more: Any
    ) -> ProjectState:
        """Apply a step and record it in one transaction. Django commits an index first, so a kill could run it twice."""
        name = migration.name.lstrip("0123456789_").replace("_", " ")
        self._report(f"Step {self._steps.index(migration) + 1} of {len(self._steps)}: {name}")
        with contextlib.ExitStack() as stack:
            stack.enter_context(_reminding(self._report))
            if migration.atomic:
                stack.enter_context(connection.constraint_checks_disabled())  # as SQLite needs, beforehand
                stack.enter_context(transaction.atomic())
            return super().apply_migration(state, migration, *args, **more)


@contextlib.contextmanager
def _reminding(report: Report) -> Iterator[None]:
    done, began = threading.Event(), time.monotonic()

    def remind() -> None:
        while not done.wait(_REMIND_EVERY):
            report(f"  still working, after {time.monotonic() - began:.0f} seconds")

    threading.Thread(target=remind, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def create() -> None:
    with contextlib.redirect_stdout(io.StringIO()):  # some of Evennia's first migrations chat
        _apply_all(lambda line: None)


def _apply_all(report: Report) -> None:
    """Run every migration that is due. Nobody is playing, so it can wait for a lock, as behind a vacuum."""
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA busy_timeout = 30000" if is_sqlite else "SET lock_timeout = 30000")
    try:
        executor = _Executor(report)
        executor.migrate(executor.loader.graph.leaf_nodes())
        call_command("migrate", interactive=False, verbosity=0)  # for what apps do after migrating
    finally:
        connection.close()


def upgrade(site: Site, report: Report) -> None:
    began = time.monotonic()
    backup = _backup_from_before(site, report)
    try:
        _apply_all(report)
    except Exception as error:
        raise Problem(
            f"The upgrade stopped: {' '.join(str(error).split()) or repr(error)}. Start again to go on from this step. "
            f"The game as it was is in {backup}"
        ) from error
    _note(site).unlink()
    report(f"The upgrade is done, after {time.monotonic() - began:.0f} seconds.")


def _note(site: Site) -> Path:
    """The file that names the backup from before an upgrade, for as long as that is unfinished."""
    return site.data / "upgrading"


def _backup_from_before(site: Site, report: Report) -> Path:
    """Back up, unless the database is half upgraded: copies of that would push out the one that is worth having."""
    recorded = MigrationExecutor(connection).recorder.migration_qs
    with contextlib.suppress(OSError, ValueError, KeyError):
        note = json.loads(_note(site).read_text())
        backup: Path = site.data / "backups" / note["backup"]
        if backup.exists() and note["before"] < recorded.count() < note["after"]:
            report(f"Going on with an upgrade that was stopped. The game as it was is in {backup}")
            return backup
    report("Upgrading the database. A large game takes some minutes, and it is safe to stop and start again.")
    with _reminding(report):
        backup = backups.automatic(site, "upgrade")
    before, executor = recorded.count(), MigrationExecutor(connection)
    after = before + len(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    _note(site).write_text(json.dumps({"backup": backup.name, "before": before, "after": after}))
    report(f"It is backed up first, as {backup}")
    return backup
