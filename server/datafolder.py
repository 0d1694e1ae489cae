"""Making a data folder, keeping two games out of one, and knowing when one has lost its database."""

import contextlib
import fcntl
import os
import secrets
import shlex
import sqlite3
import stat
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from server import disk, privacy, scratch
from server.site import Problem, Site, database_url

_PATIENCE = 3.0
"""Seconds to wait for the processes of a game that was just killed to let go."""


def prepare(site: Site) -> None:
    try:
        site.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        site.logs.mkdir(parents=True, exist_ok=True)
        site.plugins.mkdir(exist_ok=True)
        site.own_settings.parent.mkdir(exist_ok=True)
        if not site.own_settings.exists():
            site.own_settings.touch()
        if not site.secret.exists() and not site.game_id.exists():
            disk.write_whole(site.game_id, f"{uuid.uuid4().hex}\n")
        if not site.secret.exists() or not site.secret.stat().st_size:
            site.secret.touch(mode=0o600)
            site.secret.write_text(secrets.token_urlsafe(50))
        if not os.access(site.data, os.W_OK):
            raise PermissionError(13, "Permission denied")
        privacy.close_to_others(site)
    except OSError as error:
        raise Problem(
            f"Cannot write to the data folder {site.data} ({error.strerror}). Choose another with --data."
        ) from None


def lock(site: Site, advice: str = "Stop that one, or choose another folder with --data.") -> IO[str]:
    """Hold the folder for as long as this file, or a child's copy of it, stays open."""
    prepare(site)
    _check_access(site)
    file = (site.data / "lock").open("a")
    give_up = time.monotonic() + _PATIENCE
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up:
                file.close()
                raise Problem(f"The data folder {site.data} is in use by a running Sayso. {advice}") from None
            time.sleep(0.1)
        else:
            scratch.sweep(site.data)
            scratch.sweep(site.data / "backups")
            return file


def open_database(site: Site) -> contextlib.closing[sqlite3.Connection]:
    """A connection to a folder's SQLite database, which is not made if it is missing."""
    return contextlib.closing(sqlite3.connect(f"{site.database.absolute().as_uri()}?mode=rw", uri=True))


def checkpoint(site: Site) -> bool:
    """Move the latest play from SQLite's write-ahead log into the database's own file. Returns whether it could."""
    if database_url() or not site.write_ahead_log.exists():
        return True
    try:
        with open_database(site) as database:
            database.execute("PRAGMA fullfsync=ON")
            _, logged, moved = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error:
        return False
    return bool(logged == moved)


def is_in_use(site: Site) -> bool:
    """Whether a game is running in a folder."""
    prepare(site)
    with (site.data / "lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def require_game(site: Site) -> None:
    if not site.secret.exists():
        raise Problem(
            f"There is no game in {site.data}. Start one with 'sayso', or name its folder with --data."
        )


def _check_access(site: Site) -> None:
    written = (site.database, site.data / "lock", site.data / "backups", site.logs)
    needed = dict.fromkeys(written, os.R_OK | os.W_OK) | {site.secret: os.R_OK}
    for path, access in needed.items():
        if path.exists() and not os.access(path, access):
            raise Problem(
                f"This user may not use {path}. As root, run: chown -R {os.geteuid()} {shlex.quote(str(site.data))}"
            )


@contextlib.contextmanager
def for_its_owner(site: Site) -> Iterator[None]:
    """Give whatever root makes in another user's data folder to that user, or their game could not write to it."""
    if os.geteuid() != 0 or not site.data.is_dir() or (owner := site.data.stat()).st_uid == 0:
        yield
        return
    before = {inode for inode, _, _ in _owned_by_root(site)}
    try:
        yield
    finally:
        for inode, name, folder in _owned_by_root(site):
            if inode not in before:
                with contextlib.suppress(FileNotFoundError):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=folder, follow_symlinks=False)


def _owned_by_root(site: Site) -> Iterator[tuple[tuple[int, int], str, int]]:
    """Yield each of root's files as its inode and change time, its name, and its open folder. No link is followed."""
    for _, folders, files, folder in os.fwalk(site.data.resolve()):
        for name in folders + files:
            with contextlib.suppress(FileNotFoundError):
                found = os.stat(name, dir_fd=folder, follow_symlinks=False)
                if found.st_uid == 0 and (stat.S_ISDIR(found.st_mode) or found.st_nlink == 1):
                    yield (found.st_ino, found.st_ctime_ns), name, folder


def engine() -> str:
    return "postgresql" if database_url() else "sqlite"


def note_game(site: Site) -> None:
    """Record that this folder has a game, and on which kind of database. A full disk must not stop a start."""
    with contextlib.suppress(OSError):
        if site.noted_engine() != engine():
            site.engine_note.write_text(f"{engine()}\n")
        site.move_note.unlink(missing_ok=True)


def refuse_if_left_behind(site: Site) -> None:
    """Refuse a database that lacks the latest play, since the game has run on one of the other kind."""
    noted = site.noted_engine()
    if noted in ("", engine()) or (
        site.move_note.exists() and site.move_note.read_text().strip() == engine()
    ):
        return
    if noted == "sqlite":
        cause = (
            "SQLite, so the database that SAYSO_DATABASE_URL names is an old or unfinished copy. Unset that"
        )
    else:
        cause = f"PostgreSQL, so {site.database.name} is an old copy. Set SAYSO_DATABASE_URL"
    raise Problem(
        f"The game in {site.data} was last played on {cause}. To play on this copy all the same, and lose what it "
        f"lacks, run: echo {engine()} > {shlex.quote(str(site.engine_note))}"
    )


def refuse_if_lost(site: Site) -> None:
    """Refuse a missing or empty database if this folder has had a game, as its note or a daily backup shows."""
    if not (noted := site.noted_engine()) and not backups(site, "daily"):
        return
    if noted == "postgresql" and not database_url():
        cause = "is on PostgreSQL, and SAYSO_DATABASE_URL is not set. Set it."
    elif noted == "sqlite" and database_url():
        cause = "is on SQLite, and SAYSO_DATABASE_URL names an empty database. Unset it."
    else:
        which = "the one that SAYSO_DATABASE_URL names" if database_url() else site.database.name
        cause = f"has lost its database: {which} is missing or empty. {way_back(site)}"
    raise Problem(f"The game in {site.data} {cause} For a new game, choose another folder with --data.")


def backups(site: Site, *kinds: str) -> list[Path]:
    """Automatic backups, oldest first. Those dated in the future were made under a wrong clock, and count as oldest."""
    soon = time.time() + 3600
    found = (path for kind in kinds for path in (site.data / "backups").glob(f"{kind}-*.zip"))
    return sorted(found, key=lambda path: (path.stat().st_mtime < soon, path.name.partition("-")[2]))


def way_back(site: Site) -> str:
    """What to tell an operator whose database is lost or damaged."""
    if not (made := backups(site, "daily", "upgrade", "import")):
        return "This folder has no backup. If you have one elsewhere, use 'sayso restore FILE'."
    command = shlex.join(["sayso", "restore", str(made[-1]), "--data", str(site.data), "--overwrite"])
    return f'To go back to its newest backup, run "{command}".'
