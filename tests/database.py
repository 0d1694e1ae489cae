"""The database of the tests that run in this process."""

import fcntl
import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.db import connection

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".test_cache"
_SCHEMA_SOURCES = ("requirements.txt", "server/settings.py", "tests/database.py", "world/migrations/*.py")


def _schema_key() -> str:
    """A hash of all that decides what migrating makes. The pinned requirements stand for Evennia's migrations."""
    digest = hashlib.sha256(sqlite3.sqlite_version.encode())
    for path in sorted(each for pattern in _SCHEMA_SOURCES for each in ROOT.glob(pattern)):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def migrate_sqlite() -> None:
    """Fill the empty database from a cached, migrated one. The first process to find none makes it."""
    CACHE.mkdir(exist_ok=True)
    cached = CACHE / f"migrated-{_schema_key()}.sqlite3"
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
