"""The database of the tests that run in this process: migrating it, and copies from which to restore it."""

import fcntl
import hashlib
import itertools
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.db import connection, transaction

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".test_cache"
_SCHEMA_SOURCES = ("requirements.txt", "server/settings.py", "world/migrations/*.py")


def _schema_key() -> str:
    """A hash of all that decides what migrating makes. The pinned requirements stand for Evennia's migrations."""
    digest = hashlib.sha256(sqlite3.sqlite_version.encode())
    for path in sorted(each for pattern in _SCHEMA_SOURCES for each in ROOT.glob(pattern)):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def migrated_file() -> Path:
    return CACHE / f"migrated-{_schema_key()}.sqlite3"


def migrate_sqlite() -> None:
    """Fill the empty database from a cached, migrated one. The first process to find none makes it."""
    CACHE.mkdir(exist_ok=True)
    cached = migrated_file()
    connection.ensure_connection()
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if cached.exists():
            with closing(sqlite3.connect(cached)) as source:
                source.backup(connection.connection)
            return
        call_command("migrate", verbosity=0, interactive=False, run_syncdb=True)
        for outdated in CACHE.glob("migrated-*"):
            outdated.unlink()
        partial = cached.with_suffix(".partial")
        with closing(sqlite3.connect(partial)) as target:
            connection.connection.backup(target)
        partial.rename(cached)


def create_on_postgres() -> None:
    """Restoring empties every table, and a vacuum that then shrinks one locks it for longer than the game waits."""
    connection.creation.create_test_db(verbosity=0, autoclobber=True)
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(
                f'ALTER TABLE "{table}" SET (vacuum_truncate = false, toast.vacuum_truncate = false)'
            )


class SqliteCopy:
    def __init__(self) -> None:
        self._copy = sqlite3.connect(":memory:")
        connection.connection.backup(self._copy)

    def restore(self) -> None:
        self._copy.backup(connection.connection)


class PostgresCopy:
    """Keeps each table's rows in a schema of its own, which is dropped with the test database."""

    _numbers = itertools.count()

    def __init__(self) -> None:
        schema, tables = f"copy_{next(self._numbers)}", connection.introspection.table_names()
        self._restoring = [f'DELETE FROM "{table}"' for table in tables]
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE SCHEMA {schema}")
            for table in tables:
                cursor.execute(f'CREATE TABLE {schema}."{table}" AS TABLE "{table}"')
                if cursor.rowcount:
                    self._restoring.append(f'INSERT INTO "{table}" TABLE {schema}."{table}"')
            cursor.execute("SELECT sequencename FROM pg_sequences WHERE schemaname = 'public'")
            for (name,) in cursor.fetchall():
                cursor.execute(f'SELECT last_value, is_called FROM "{name}"')
                last, is_called = cursor.fetchone()
                self._restoring.append(f"""SELECT setval('"{name}"', {last}, {is_called})""")

    def restore(self) -> None:
        with transaction.atomic(), connection.cursor() as cursor:  # foreign keys are checked at the commit
            cursor.execute(";".join(self._restoring))


def copy() -> SqliteCopy | PostgresCopy:
    """Copy the database as it is now."""
    return SqliteCopy() if connection.vendor == "sqlite" else PostgresCopy()
