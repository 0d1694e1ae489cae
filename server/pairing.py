"""Tying a PostgreSQL database to one data folder, and to one running Sayso. SQLite's is in the folder already.

The folder and the database keep the same id. A new folder is given one as it is made, so one with none is from an
earlier release. The id is in a table of its own, since it is checked before any migration may run.
"""

import hashlib
import secrets
import shlex
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from server import disk, postgres
from server.site import Problem, Site, database_url

_LOCK = 0x5A75_0001
"""The key of the advisory lock. Each database has its own locks."""
_HOLDER = f"""
SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND objid = {_LOCK} AND granted AND datname = current_database()
"""
_KEEPALIVES = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
"""Makes PostgreSQL release the lock within half a minute if the host that holds it loses power."""
_PATIENCE = 3.0
"""Seconds to wait for the lock of a game that was just killed."""
_IN_USE = "The database that SAYSO_DATABASE_URL names is in use by a running Sayso with another data folder."


def _id_of(site: Site) -> str:
    """A folder's id. An earlier release's is derived, not random, so a kill before it is written down changes nothing."""
    if site.game_id.exists():
        return site.game_id.read_text().strip()
    return hashlib.sha256(site.secret.read_bytes() + bytes(site.data.resolve())).hexdigest()[:32]


def _mark_of(site: Site) -> list[str]:
    """A folder's id, and its path for messages."""
    return [_id_of(site), bytes(site.data).decode(errors="replace")]


def _stored_mark() -> list[str] | None:
    if not postgres.has_table("sayso_game"):
        return None
    return next(iter(postgres.column("SELECT ARRAY[id, folder] FROM sayso_game")), None)


def check(site: Site) -> None:
    """Refuse a database that holds some other folder's game."""
    if not database_url() or not postgres.has_table("django_migrations"):
        return
    file = shlex.quote(str(site.game_id))
    if found := _stored_mark():
        game, folder = found
        if game == _id_of(site):
            return
        whose, remedy = f"last run from {folder}", f"echo {shlex.quote(game)} > {file}"
    elif site.game_id.exists():
        whose, remedy = "from an earlier release", f"rm {file}"
    elif site.database.exists() and site.noted_engine() != "postgresql":
        whose = "while this folder's is on SQLite"
        remedy = f"echo postgresql > {shlex.quote(str(site.engine_note))}"
    else:
        return
    raise Problem(
        f"SAYSO_DATABASE_URL names the database of another game than the one in {site.data}, {whose}. "
        "Nothing was changed. Use that game's folder, or give this one a database of its own. "
        f"If that game's folder is lost, and this one is to take its place, run: {remedy}"
    )


def marking(site: Site) -> str:
    """The SQL that marks a database as this folder's."""
    from psycopg import sql

    values = sql.SQL("{}, {}").format(*_mark_of(site)).as_string()
    return (
        "CREATE TABLE IF NOT EXISTS sayso_game (id text NOT NULL, folder text NOT NULL); "
        f"DELETE FROM sayso_game; INSERT INTO sayso_game VALUES ({values});"
    )


class DatabaseLock:
    """An advisory lock. It ends with its connection, so it is taken again if PostgreSQL restarts."""

    def __init__(self) -> None:
        self._name = f"sayso {secrets.token_hex(8)}"
        self._connection: Any = None
        self._released = threading.Event()
        self._using_connection = threading.Lock()
        self._is_lost = False

    def take(self) -> None:
        give_up = time.monotonic() + _PATIENCE
        while not self._try_to_take():
            if time.monotonic() > give_up:
                raise Problem(f"{_IN_USE} Nothing was changed. Give each game a database of its own.")
            time.sleep(0.1)
        threading.Thread(target=self._keep, daemon=True).start()

    def release(self) -> None:
        with self._using_connection:
            self._released.set()
            if self._connection:
                self._connection.close()

    def check(self) -> None:
        """Refuse to go on if another Sayso took the lock while this one was cut off."""
        if self._is_lost:
            raise Problem(
                f"{_IN_USE} It began while this one was cut off from PostgreSQL, so this one stops."
            )

    def _try_to_take(self) -> bool:
        with postgres.explained():
            if self._connection is None or self._connection.closed:
                self._connection = postgres.connect(
                    application_name=self._name, connect_timeout=5, tcp_user_timeout=5000
                )
                self._connection.execute(_KEEPALIVES)
            # It may be held by this one's own broken connection, until the server drops that.
            if self._connection.execute(_HOLDER).fetchall() == [(self._name,)]:
                return True
            return bool(self._connection.execute(f"SELECT pg_try_advisory_lock({_LOCK})").fetchone()[0])

    def _keep(self) -> None:
        while not self._is_lost and not self._released.wait(0.5):
            with self._using_connection, suppress(Problem):  # the Server reports an outage
                if not self._released.is_set():
                    self._is_lost = not self._try_to_take()


@contextmanager
def holding(site: Site) -> Iterator[DatabaseLock]:
    """Have a folder's database to oneself, and mark it as that folder's. Another game's is refused."""
    lock = DatabaseLock()
    try:
        if database_url():
            check(site)  # first, since this says more than that it is in use
            lock.take()
            check(site)
            _mark(site)
        yield lock
    finally:
        lock.release()


def _mark(site: Site) -> None:
    if _stored_mark() != _mark_of(site):
        with postgres.explained(), postgres.connect() as connection:
            connection.execute(marking(site))
    if not site.game_id.exists():
        disk.write_whole(site.game_id, f"{_id_of(site)}\n")
