"""`sayso database move`: copies a stopped game between SQLite and PostgreSQL.

The source is only read. The target gets its rows in one transaction, which is committed once every table has been
read back and found the same. So a move that is killed can simply be run again.
"""

import os
import shlex
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings

from game.text import count
from server import datafolder, disk, offline, pairing, postgres, scratch, tables
from server.site import Problem, Site, database_url
from server.tables import Columns, Postgres, Row, Sqlite, Tables

_REPORT_EVERY = 5
"""Seconds between lines of progress within one table."""
_WORTH_A_LINE = 1000
"""Rows in a table."""
_UNFINISHED = "sayso_moving"
"""The table that marks a PostgreSQL database as the target of a move that has not finished."""


def _say(line: str) -> None:
    print(line, flush=True)


def move(site: Site, url: str) -> None:
    """Move the game in a folder to the database that a URL names."""
    datafolder.require_game(site)
    postgres.check_encoded(url)
    parts = urlsplit(url)
    is_to_sqlite = url.lower() == "sqlite" or parts.scheme == "sqlite"
    if not is_to_sqlite and parts.scheme not in ("postgres", "postgresql"):
        raise Problem("Give the target as postgresql://user:password@host/name, or as sqlite.")
    if is_to_sqlite and not database_url():
        raise Problem(
            "To move from PostgreSQL to SQLite, set SAYSO_DATABASE_URL to the database that has the game."
        )
    if not is_to_sqlite and database_url():
        raise Problem(
            "SAYSO_DATABASE_URL is set, so the game is taken to be on PostgreSQL already. If it is on SQLite, unset that "
            "until it has moved. Between two PostgreSQL databases, use 'sayso backup' and 'sayso restore'."
        )
    with datafolder.lock(site, "Stop it before moving it."):
        datafolder.refuse_if_left_behind(site)
        try:
            if is_to_sqlite:
                path = unquote(parts.path[1:]) if parts.scheme else ""
                _to_sqlite(site, Path(path).absolute() if path else site.database)
            else:
                _to_postgres(site, url)
        except (sqlite3.Error, OSError) as error:
            raise Problem(f"The move stopped: {error}. The game is where it was, unchanged.") from None


def _to_postgres(site: Site, url: str) -> None:
    if not site.database.exists():
        datafolder.refuse_if_lost(site)
        raise Problem(f"The game in {site.data} has no database yet. Start it with 'sayso'.")
    os.environ["SAYSO_DATABASE_URL"] = url
    postgres.check_encoding()
    postgres.tools()
    _claim_if_empty(site)
    site.move_note.unlink(missing_ok=True)
    with pairing.holding(site), postgres.explained(), postgres.connect() as connection:
        connection.execute(f"{postgres.DROP_TABLES} {pairing.marking(site)} CREATE TABLE {_UNFINISHED} ()")
        _make_tables(site)
        with datafolder.open_database(site) as source, connection.transaction():
            source.execute("PRAGMA query_only = ON")
            target = Postgres(connection)
            _copy(Sqlite(source), target, {each: target.columns(each) for each in sorted(target.names())})
            connection.execute(f"DROP TABLE {_UNFINISHED}")
        _note_move(site, "sqlite", "postgresql")
        connection.execute("ANALYZE")
    _say(
        "Now set SAYSO_DATABASE_URL to that URL, and start the game. "
        f"{site.database} is as it was, and can be deleted once the game has run well."
    )


def _claim_if_empty(site: Site) -> None:
    """Refuse a target with any table in it, unless those are what this folder's own unfinished move has left."""
    found = set(postgres.column("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"))
    if _UNFINISHED in found:
        pairing.check(site)
    elif found <= {"sayso_game"}:
        # A new id, so that no database which the game has been on before can be taken for this one.
        disk.write_whole(site.game_id, f"{uuid.uuid4().hex}\n")
    else:
        raise Problem(
            f"That database is not empty: it has {count(len(found), 'table')}. Nothing was changed. "
            "Make an empty one with 'createdb --encoding UTF8 --locale C.UTF-8 --template template0'."
        )


def _to_sqlite(site: Site, path: Path) -> None:
    if path.exists() and path.stat().st_size:
        aside = shlex.join(["mv", str(path), f"{path}.old"])
        raise Problem(
            f"{path} is not empty. Nothing was changed. If it is an old copy of the game, run: {aside}"
        )
    if not postgres.has_table("world_profile"):
        raise Problem(
            "SAYSO_DATABASE_URL names a database with no game in it. Set it to the one that has the game."
        )
    with pairing.holding(site), scratch.folder_in(path.parent) as folder:
        _make_tables(site, folder / "database")
        with (
            postgres.explained(),
            postgres.connect() as connection,
            connection.transaction(),
            closing(sqlite3.connect(folder / "database")) as target,
        ):
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            target.execute("PRAGMA journal_mode = OFF")  # the file is thrown away unless all goes well
            source = Postgres(connection)
            _copy(source, Sqlite(target), {each: source.columns(each) for each in sorted(source.names())})
            target.commit()
        for suffix in ("-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        _note_move(site, "postgresql", "sqlite")
        disk.move_whole(folder / "database", path)
    placing = "" if path == site.database else f"put {path} in the place of {site.database}, "
    _say(f"Now {placing}unset SAYSO_DATABASE_URL, and start the game. The PostgreSQL database is as it was.")


def _note_move(site: Site, source: str, target: str) -> None:
    """Let the next start be on either copy. Whichever it is on, the other is then refused as out of date."""
    disk.write_whole(site.engine_note, f"{source}\n")
    disk.write_whole(site.move_note, f"{target}\n")


def _make_tables(site: Site, sqlite: Path | None = None) -> None:
    """Migrate the empty target: the SQLite file if one is given, and otherwise the PostgreSQL database."""
    _say("Making the tables (about half a minute)...")
    if sqlite:
        os.environ.update(site.environment())
        settings.DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(sqlite)}
    offline.set_up(site)
    from server import migrating

    migrating.create()


def _copy(source: Tables, target: Tables, columns: dict[str, Columns]) -> None:
    _check_same_schema(source, target)
    if isinstance(target, Postgres):
        target.connection.execute("TRUNCATE " + ", ".join(f'"{each}"' for each in columns))
    else:
        for table in columns:
            target.connection.execute(f'DELETE FROM "{table}"')
    for number, (table, its) in enumerate(columns.items(), 1):
        target.insert(
            table, its, _counted(source.rows(table, its), f"Table {number} of {len(columns)}, {table}")
        )
    target.set_last_ids(source.last_ids())
    _say("Comparing every table...")
    total = 0
    for table, its in columns.items():
        copied = tables.fingerprint(_counted(target.rows(table, its), f"Compared {table}"), its)
        if copied != tables.fingerprint(source.rows(table, its), its):
            raise Problem(
                f"The copy of {table} differs from its source. The game is where it was, unchanged."
            )
        total += copied[0]
    _say(
        f"Moved {count(total, 'row')} in {count(len(columns), 'table')}, and each table is the same as its source."
    )


def _check_same_schema(source: Tables, target: Tables) -> None:
    applied = {"app": "varchar", "name": "varchar"}
    if set(target.rows("django_migrations", applied)) - set(source.rows("django_migrations", applied)):
        raise Problem(
            "This game's database is not up to date. Start the game once with 'sayso', then try again."
        )
    if unknown := sorted(source.names() - target.names()):
        raise Problem(
            f"This Sayso and its plugins do not know the tables {', '.join(unknown)}, so nothing was moved. "
            "Upgrade Sayso, or put back the plugin that made them, or drop them."
        )


def _counted(rows: Iterator[Row], what: str) -> Iterator[Row]:
    """Pass rows on, and say how many there have been: every few seconds, and at the end of a large table."""
    number, said = 0, time.monotonic()
    for number, row in enumerate(rows, 1):
        yield row
        if time.monotonic() - said > _REPORT_EVERY:
            said = time.monotonic()
            _say(f"{what}: {number:,} rows so far")
    if number >= _WORTH_A_LINE:
        _say(f"{what}: {number:,} rows")
