"""Backups: a zip file of the whole database and the operator's own files, with a manifest that lets it be checked.

These work on the database directly, without Django, so that they also serve a game that will not start.
"""

import hashlib
import json
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from server import datafolder, disk, own_files, pairing, postgres, scratch
from server.site import Problem, Site, database_url

_FORMAT = 1
_MANIFEST, _DATABASE = "manifest.json", "database"
_MIGRATIONS = Path(__file__).parent.parent / "world" / "migrations"
_APPLIED = "SELECT name FROM django_migrations WHERE app = 'world' ORDER BY name"
_DAY = 24 * 3600
_CHECK_EVERY = 15 * 60
KEPT = 7
"""Automatic backups of each kind."""


class _Damaged(Exception):
    """A file is not a whole backup."""


@contextmanager
def _scratch(beside: Path, doing: str) -> Iterator[Path]:
    """A private folder on the same disk as `beside`, so that a finished file can be moved into place whole."""
    try:
        with scratch.folder_in(beside) as folder:
            yield folder
    except OSError as error:
        name = str(error.filename or "")
        which = "" if name in doing or scratch.PREFIX in name else f" ({name})"
        raise Problem(f"Cannot {doing}: {error.strerror or error}{which}.") from None
    except sqlite3.Error as error:
        raise Problem(f"Cannot {doing}: {error}.") from None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_occupied(site: Site) -> bool:
    """Whether the database holds anything, be it damaged."""
    if database_url():
        return postgres.has_table("django_migrations")
    if not site.database.exists() or not site.database.stat().st_size:
        return False
    try:
        with datafolder.open_database(site) as live:
            return live.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
    except sqlite3.Error:
        return True


def backup(site: Site, target: Path) -> None:
    """A consistent copy, even of a running game. The file appears only once it has been opened and found whole."""
    datafolder.require_game(site)
    pairing.check(site)
    if not _is_occupied(site):
        datafolder.refuse_if_lost(site)
        raise Problem(f"The game in {site.data} has no database yet. Start it with 'sayso'.")
    with _scratch(target.parent, f"write the backup {target}") as folder:
        copy, archive = folder / _DATABASE, folder / "archive"
        applied = _copy_database(site, copy)
        manifest = {
            "sayso_backup": _FORMAT,
            "engine": datafolder.engine(),
            "migrations": applied,
            "sha256": _digest(copy),
        }
        archive.touch(mode=0o600)
        with zipfile.ZipFile(
            archive, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
        ) as zipped:
            zipped.writestr(_MANIFEST, json.dumps(manifest))
            zipped.write(copy, _DATABASE)
            own_files.pack(site, zipped)
        copy.unlink()
        try:
            _unpack(archive, folder)
        except _Damaged:
            raise Problem(
                f"The copy failed its check, so the database or the disk is damaged. {datafolder.way_back(site)}"
            ) from None
        disk.move_whole(archive, target)


def _copy_database(site: Site, copy: Path) -> list[str]:
    """Copy the database to a file, and return the names of its applied migrations."""
    if database_url():
        postgres.dump(copy)
        return postgres.column(_APPLIED)
    with datafolder.open_database(site) as live, closing(sqlite3.connect(copy)) as out:
        live.backup(out)
        return [name for (name,) in out.execute(_APPLIED)]


def of_kind(site: Site, kind: str) -> list[Path]:
    """Automatic backups, oldest first."""
    return datafolder.backups(site, kind)


def _stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())


def automatic(site: Site, kind: str) -> Path:
    """Add one to the data folder's backups, and only then drop the oldest of its kind."""
    target = site.data / "backups" / f"{kind}-{_stamp()}.zip"
    target.parent.mkdir(exist_ok=True)
    backup(site, target)
    for old in [each for each in of_kind(site, kind) if each != target][: 1 - KEPT]:
        old.unlink()
    return target


def daily_due(site: Site) -> bool:
    made = of_kind(site, "daily")
    return not made or abs(time.time() - made[-1].stat().st_mtime) > _DAY


def keep_daily(site: Site, report: Callable[[str], None]) -> None:
    """Runs for ever, in a thread of the supervisor's."""
    while True:
        time.sleep(_CHECK_EVERY)
        try:
            if daily_due(site):
                automatic(site, "daily")
        except (Problem, OSError) as problem:
            report(f"The daily backup failed. {problem}")


def _unpack(source: Path, folder: Path) -> tuple[str, list[str]]:
    """Open a backup into a folder, and check it. Returns its kind of database, and the migrations that it has had."""
    try:
        with zipfile.ZipFile(source) as zipped:
            manifest = json.loads(zipped.read(_MANIFEST))
            if manifest["sayso_backup"] != _FORMAT:
                raise _too_new(source)
            copy = Path(zipped.extract(_DATABASE, folder))
            own_files.unpack(zipped, folder)
        if _digest(copy) != manifest["sha256"] or (manifest["engine"] == "sqlite" and not _is_sound(copy)):
            raise _Damaged
        return manifest["engine"], list(manifest["migrations"])
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise _Damaged from None


def _is_sound(copy: Path) -> bool:
    try:
        with closing(sqlite3.connect(copy)) as database:
            return bool(database.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except sqlite3.OperationalError:  # as on a full disk, which says nothing of the copy
        raise
    except sqlite3.DatabaseError:
        return False


def _too_new(source: Path) -> Problem:
    return Problem(f"{source} was made by a newer Sayso. Nothing was changed; upgrade Sayso to restore it.")


def restore(site: Site, source: Path, *, overwrite: bool) -> str:
    """Put a backup in place, and return a sentence on what became of the game that was there."""
    with (
        datafolder.for_its_owner(site),
        datafolder.lock(site, "Stop it before restoring."),
        pairing.holding(site),
        _scratch(site.data, f"restore {source}") as folder,
    ):
        _unpack_to_restore(source, folder)
        occupied = _is_occupied(site)
        if occupied and not overwrite:
            raise Problem(f"There is a game in {site.data} already. To replace it, add --overwrite.")
        kept = f" The game that it replaced is kept as {_set_aside(site)}" if occupied else ""
        if database_url():
            postgres.load(folder / _DATABASE, replacing=occupied, then=pairing.marking(site))
        else:
            for suffix in ("-wal", "-shm"):
                Path(f"{site.database}{suffix}").unlink(missing_ok=True)
            disk.move_whole(folder / _DATABASE, site.database)
        datafolder.note_game(site)
        aside = site.data / "backups" / f"files-{_stamp()}"
        own_files.put_back(site, folder, aside)
        if aside.exists():
            kept += f"\nThe theme, plugins or settings that differed from the backup's are kept in {aside}"
        return kept


def _unpack_to_restore(source: Path, folder: Path) -> None:
    try:
        engine, applied = _unpack(source, folder)
    except _Damaged:
        raise Problem(f"{source} is not a Sayso backup, or is damaged. Nothing was changed.") from None
    if not all((_MIGRATIONS / f"{name}.py").exists() for name in applied):
        raise _too_new(source)
    if engine != datafolder.engine():
        raise Problem(
            f"{source} is a backup of a {engine} game, and this one uses {datafolder.engine()}. "
            "Restore it to that kind, and then use 'sayso database move'."
        )
    if database_url():
        postgres.check_encoding()


def _set_aside(site: Site) -> Path:
    """Back up what is about to be replaced. A database too damaged for that is kept as it is."""
    try:
        return automatic(site, "replaced")
    except Problem:
        if database_url():
            raise
    kept = site.data / "backups" / f"damaged-{int(time.time())}.sqlite3"
    if site.write_ahead_log.exists():
        shutil.copy(site.write_ahead_log, f"{kept}-wal")
    return Path(shutil.copy(site.database, kept))
