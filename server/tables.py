"""Reading and writing a game's tables on either kind of database, a row at a time, without Django.

Rows pass between the two in the form in which SQLite stores them.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime
from typing import Any, Protocol
from uuid import UUID

type Row = tuple[Any, ...]
type Columns = dict[str, str]
"""A table's columns, each with its type in PostgreSQL."""

OWN_TABLES = ("sayso_game", "sayso_moving")
"""These tie a PostgreSQL database to a data folder, and are no part of the game."""
_INDEX = "world_factindex"
"""The search index's tables have names that start so. They differ between the kinds, and a start fills them afresh."""
_ROWS_FETCHED = 200


class Tables(Protocol):
    connection: Any

    def names(self) -> set[str]: ...
    def rows(self, table: str, columns: Columns) -> Iterator[Row]: ...
    def insert(self, table: str, columns: Columns, rows: Iterable[Row]) -> None: ...
    def last_ids(self) -> dict[str, int]:
        """The highest id that each table has ever given out, so that a deleted row's is not used again."""

    def set_last_ids(self, ids: dict[str, int]) -> None: ...


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{each}"' for each in columns)


class Sqlite:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def names(self) -> set[str]:
        found = self.connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in found if not name.startswith(("sqlite_", _INDEX))}

    def rows(self, table: str, columns: Columns) -> Iterator[Row]:
        return self.connection.execute(f'SELECT {_quoted(columns)} FROM "{table}"')

    def insert(self, table: str, columns: Columns, rows: Iterable[Row]) -> None:
        slots = ", ".join("?" * len(columns))
        self.connection.executemany(f'INSERT INTO "{table}" ({_quoted(columns)}) VALUES ({slots})', rows)

    def last_ids(self) -> dict[str, int]:
        return dict(self.connection.execute("SELECT name, seq FROM sqlite_sequence"))

    def set_last_ids(self, ids: dict[str, int]) -> None:
        for table, last in (self.last_ids() | ids).items():
            self.connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            self.connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last])


class Postgres:
    """Use it inside a transaction, which its cursors need."""

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        connection.execute("SET TIME ZONE 'UTC'; SET extra_float_digits = 3")

    def names(self) -> set[str]:
        found = self.connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in found if name not in (*OWN_TABLES, _INDEX)}

    def columns(self, table: str) -> Columns:
        query = (
            "SELECT column_name, udt_name FROM information_schema.columns "
            "WHERE table_schema = current_schema() AND table_name = %s ORDER BY column_name"
        )
        return dict(self.connection.execute(query, [table]).fetchall())

    def rows(self, table: str, columns: Columns) -> Iterator[Row]:
        selected = ", ".join(
            f'"{name}"::text' if kind == "jsonb" else f'"{name}"' for name, kind in columns.items()
        )
        with self.connection.cursor(name="rows") as cursor:
            cursor.itersize = _ROWS_FETCHED
            cursor.execute(f'SELECT {selected} FROM "{table}"')
            for row in cursor:
                yield tuple(map(_as_sqlite_stores, row))

    def insert(self, table: str, columns: Columns, rows: Iterable[Row]) -> None:
        with (
            self.connection.cursor() as cursor,
            cursor.copy(f'COPY "{table}" ({_quoted(columns)}) FROM STDIN') as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def _sequences(self) -> dict[str, str]:
        query = (
            "SELECT table_name, pg_get_serial_sequence(quote_ident(table_name), column_name) "
            "FROM information_schema.columns WHERE table_schema = current_schema() "
            "AND (is_identity = 'YES' OR starts_with(column_default, 'nextval'))"
        )
        return dict(self.connection.execute(query).fetchall())

    def last_ids(self) -> dict[str, int]:
        found = {
            table: self.connection.execute(f"SELECT last_value, is_called FROM {sequence}").fetchone()
            for table, sequence in self._sequences().items()
        }
        return {table: last for table, (last, is_called) in found.items() if is_called}

    def set_last_ids(self, ids: dict[str, int]) -> None:
        for table, sequence in self._sequences().items():
            if ids.get(table):
                self.connection.execute("SELECT setval(%s, %s)", [sequence, ids[table]])


def _as_sqlite_stores(value: object) -> object:
    match value:
        case bool():
            return int(value)
        case datetime():
            return str(value.astimezone(UTC).replace(tzinfo=None))
        case UUID():
            return value.hex
        case date():
            return str(value)
    return value


def _canonical_json(text: object) -> str:
    """PostgreSQL keeps neither the order of an object's keys nor the spelling of a number."""
    return json.dumps(json.loads(str(text), parse_int=float), sort_keys=True)


_COMPARED_AS: dict[str, Callable[[Any], object]] = {
    "jsonb": _canonical_json,
    "float8": lambda value: float(value) + 0,  # which makes -0.0 into 0.0
    "timestamptz": datetime.fromisoformat,
}


def fingerprint(rows: Iterable[Row], columns: Columns) -> tuple[int, int]:
    """How many rows there are, and the sum of their hashes, which is the same in whatever order they come."""
    converted = [
        (place, _COMPARED_AS[kind]) for place, kind in enumerate(columns.values()) if kind in _COMPARED_AS
    ]
    count = total = 0
    for row in rows:
        values = list(row)
        for place, convert in converted:
            if values[place] is not None:
                values[place] = convert(values[place])
        count += 1
        total += int.from_bytes(hashlib.blake2b(repr(values).encode(), digest_size=16).digest())
    return count, total
