"""The index's lists on SQLite: an FTS5 table, with a fact's rank as its rowid and its keys as its tokens.

The table keeps no copy of what it is given, and no positions. `key_lists.Store` describes each function.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import connection

from game.record import searching
from game.record.searching import Listed

LIST = "SELECT rowid AS place FROM world_factindex WHERE world_factindex MATCH {}"
JOINED = "GROUP_CONCAT(place, ' ')"

_PAGES_A_STEP = 32


def _tokens(keys: Sequence[str]) -> str:
    """Some keys as FTS5 reads them, where a space would part a pair of terms."""
    return "\n".join(keys).replace(" ", "=")


def list_of(key: str) -> str:
    return f'"{_tokens([key])}"'


def lists_covering(keys: Sequence[str]) -> list[str]:
    """One query, for the facts that have all the keys."""
    either = (" OR ".join(map(list_of, dict.fromkeys([key, searching.overflow(key)]))) for key in keys)
    return [" AND ".join(f"({each})" for each in either)]


def _write(sql: str, rows: Sequence[Listed]) -> None:
    """Run a statement for each row, by rank, since FTS5 starts a new segment whenever a rowid is lower than the last."""
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, [(rank, _tokens(keys)) for rank, keys in sorted(rows)])


def insert(rows: Sequence[Listed]) -> None:
    _write("INSERT INTO world_factindex (rowid, keys) VALUES (%s, %s)", rows)


def delete(rows: Sequence[Listed]) -> None:
    _write("INSERT INTO world_factindex (world_factindex, rowid, keys) VALUES ('delete', %s, %s)", rows)


@contextmanager
def refilling() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO world_factindex (world_factindex) VALUES ('delete-all')")
        yield
        cursor.execute("INSERT INTO world_factindex (world_factindex) VALUES ('optimize')")


def compact() -> bool:
    """Merge a few pages of segments that are of a like size.

    Never merge them all, as `optimize` does, except in a new index. SQLite 3.40 adds a level each time, and after about
    a thousand it takes the table for corrupt.
    """
    with connection.cursor() as cursor:
        before: int = connection.connection.total_changes
        cursor.execute(
            "INSERT INTO world_factindex (world_factindex, rank) VALUES ('merge', %s)", [_PAGES_A_STEP]
        )
        return bool(connection.connection.total_changes - before > 1)
