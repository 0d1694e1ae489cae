"""Backups: a zip file of the whole database, with a manifest that says what it is and lets it be checked.

These work on the database directly, without Django, so that they also serve a game that will not start.
"""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from server import datafolder
from server.site import Problem, Site, database_url

_FORMAT = 1
_MANIFEST, _DATABASE = "manifest.json", "database"
_MIGRATIONS = Path(__file__).parent.parent / "world" / "migrations"
_APPLIED = "SELECT name FROM django_migrations WHERE app = 'world' ORDER BY name"
_DAY = 24 * 3600
_CHECK_EVERY = 15 * 60
KEPT = 7
"""Automatic backups of each kind."""


def _engine() -> str:
    return "postgresql" if database_url() else "sqlite"


@contextmanager
def _scratch(beside: Path, doing: str) -> Iterator[Path]:
    """A private folder on the same disk as `beside`, so that a finished file can be moved into place whole."""
    try:
        with tempfile.TemporaryDirectory(prefix=".sayso-", dir=beside) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"Cannot {doing}: {getattr(error, 'strerror', None) or error}.") from None


def _postgres(tool: str, *arguments: str) -> str:
    """Run one of PostgreSQL's own tools. The password goes by the environment, where `ps` does not show it."""
    url = urlsplit(database_url())
    public = (
        url._replace(netloc=url.netloc.replace(f":{url.password}@", "@")).geturl()
        if url.password
        else database_url()
    )
    password = {"PGPASSWORD": unquote(url.password)} if url.password else {}
    if not shutil.which(tool):
        raise Problem(f"Backups of PostgreSQL need its client tools, and {tool} is not on PATH.")
    done = subprocess.run(
        [tool, "--dbname", public, *arguments], env=os.environ | password, capture_output=True, text=True
    )
    if done.returncode:
        raise Problem(f"{tool} failed: {' '.join(done.stderr.split())}")
    return done.stdout


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def backup(site: Site, target: Path) -> None:
    """A consistent copy, even of a running game. The file appears whole or not at all."""
    datafolder.require_game(site)
    with _scratch(target.parent, f"write the backup {target}") as folder:
        copy, archive = folder / _DATABASE, folder / "archive"
        if database_url():
            _postgres("pg_dump", "--format=custom", "--no-owner", "--no-privileges", f"--file={copy}")
            applied = _postgres("psql", "-XAtc", _APPLIED).split()
        else:
            with (
                closing(sqlite3.connect(f"{site.database.as_uri()}?mode=rw", uri=True)) as live,
                closing(sqlite3.connect(copy)) as out,
            ):
                live.backup(out)
                applied = [name for (name,) in out.execute(_APPLIED)]
        manifest = {
            "sayso_backup": _FORMAT,
            "engine": _engine(),
            "migrations": applied,
            "sha256": _digest(copy),
        }
        archive.touch(mode=0o600)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            zipped.writestr(_MANIFEST, json.dumps(manifest))
            zipped.write(copy, _DATABASE)
        with archive.open("rb") as file:
            os.fsync(file.fileno())
        archive.replace(target)


def of_kind(site: Site, kind: str) -> list[Path]:
    """Automatic backups, oldest first."""
    return sorted((site.data / "backups").glob(f"{kind}-*.zip"))


def automatic(site: Site, kind: str) -> Path:
    """Add one to the data folder's backups, and drop the oldest of its kind."""
    (site.data / "backups").mkdir(exist_ok=True)
    target = site.data / "backups" / f"{kind}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}.zip"
    backup(site, target)
    for old in of_kind(site, kind)[:-KEPT]:
        old.unlink()
    return target


def daily_due(site: Site) -> bool:
    made = of_kind(site, "daily")
    return not made or made[-1].stat().st_mtime < time.time() - _DAY


def keep_daily(site: Site, report: Callable[[str], None]) -> None:
    """Runs for ever, in a thread of the supervisor's."""
    while True:
        time.sleep(_CHECK_EVERY)
        try:
            if daily_due(site):
                automatic(site, "daily")
        except (Problem, OSError) as problem:
            report(f"The daily backup failed. {problem}")


def _unpack(source: Path, folder: Path) -> Path:
    """Check a backup, and return its database."""
    damaged = Problem(f"{source} is not a Sayso backup, or is damaged. Nothing was changed.")
    try:
        with zipfile.ZipFile(source) as zipped:
            manifest = json.loads(zipped.read(_MANIFEST))
            copy = Path(zipped.extract(_DATABASE, folder))
        version, engine, applied, digest = (
            manifest[each] for each in ("sayso_backup", "engine", "migrations", "sha256")
        )
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise damaged from None
    if version != _FORMAT or not all((_MIGRATIONS / f"{name}.py").exists() for name in applied):
        raise Problem(
            f"{source} was made by a newer Sayso. Nothing was changed; upgrade Sayso to restore it."
        )
    if engine != _engine():
        raise Problem(
            f"{source} is a backup of a {engine} game, and this one uses {_engine()}. See SAYSO_DATABASE_URL."
        )
    if _digest(copy) != digest:
        raise damaged
    if engine == "sqlite":
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise damaged
    return copy


def restore(site: Site, source: Path, *, overwrite: bool) -> str:
    """Returns what became of the game that was there."""
    with (
        datafolder.lock(site, "Stop it before restoring."),
        _scratch(site.data, f"restore {source}") as folder,
    ):
        copy = _unpack(source, folder)
        occupied = (
            _postgres("psql", "-XAtc", "SELECT to_regclass('django_migrations')").strip()
            if database_url()
            else site.database.exists()
        )
        if occupied and not overwrite:
            raise Problem(f"There is a game in {site.data} already. To replace it, add --overwrite.")
        kept = f" The game that it replaced is kept as {_set_aside(site)}" if occupied else ""
        if database_url():
            _postgres("pg_restore", "--clean", "--if-exists", "--single-transaction", "--no-owner", str(copy))
        else:
            for suffix in ("-wal", "-shm"):
                Path(f"{site.database}{suffix}").unlink(missing_ok=True)
            copy.replace(site.database)
        return kept


def _set_aside(site: Site) -> Path:
    """Back up what is about to be replaced. A database too damaged for that is kept as it is."""
    try:
        return automatic(site, "replaced")
    except Problem:
        if database_url():
            raise
        return Path(shutil.copy(site.database, site.data / "backups" / f"damaged-{int(time.time())}.sqlite3"))
