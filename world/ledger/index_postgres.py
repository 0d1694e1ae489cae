"""The index's lists on PostgreSQL: a row for each key of each fact, in a B-tree by key and rank.

Its text search is not used, since a GIN index cannot give a common word's best facts without reading them all.
docs/performance.md has the measurements. `key_lists.Store` describes each function.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import connection

from game.record import searching
from game.record.searching import Listed

LIST = "SELECT rank AS place FROM world_factindex WHERE key = {}"
JOINED = "STRING_AGG(place::text, ' ')"

_MOST_COUNTED = 600


def list_of(key: str) -> str:
    return key


def lists_covering(keys: Sequence[str]) -> list[str]:
    """The list of the key with the fewest facts, and its overflow. Among long lists, the longest key is chosen."""
    key = keys[0]
    if len(keys) > 1:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT wanted FROM unnest(%s::text[]) AS wanted ORDER BY"
                f" (SELECT COUNT(*) FROM ({LIST.format('wanted')} ORDER BY place DESC LIMIT %s) AS list),"
                " LENGTH(wanted) DESC LIMIT 1",
                [list(keys), _MOST_COUNTED],
            )
            (key,) = cursor.fetchone()
    return list(dict.fromkeys([key, searching.overflow(key)]))


def insert(rows: Sequence[Listed]) -> None:
    if not rows:
        return
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy("COPY world_factindex (key, rank) FROM STDIN") as copy,
    ):
        for rank, keys in rows:
            for key in keys:
                copy.write_row((key, rank))


def delete(rows: Sequence[Listed]) -> None:
    with connection.cursor() as cursor:
        for rank, keys in rows:
            cursor.execute("DELETE FROM world_factindex WHERE key = ANY(%s) AND rank = %s", [keys, rank])


@contextmanager
def refilling() -> Iterator[None]:
    """Building the B-tree afterwards is several times faster. Without ANALYZE, queries would sort whole lists."""
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE world_factindex; ALTER TABLE world_factindex DROP CONSTRAINT fact_index_key")
        yield
        cursor.execute("ALTER TABLE world_factindex ADD CONSTRAINT fact_index_key PRIMARY KEY (key, rank)")
        cursor.execute("ANALYZE world_factindex")


def compact() -> bool:
    """Do nothing, since PostgreSQL vacuums by itself."""
    return False
