"""Bounded reads of the index, which lists under each key the ranks of the public facts that have it.

They are SQL because each takes a limited number of rows from every one of several lists, in one query.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import batched
from typing import Any, Protocol

from django.db import connection

from game.record import searching
from game.record.searching import Listed
from world.ledger import index_postgres, index_sqlite

_KEYS_A_QUERY = 400


class Store(Protocol):
    """How one kind of database keeps the lists."""

    LIST: str
    """A query for a list's ranks, as the column `place`. The name of the list goes in its braces."""
    JOINED: str
    """The aggregate that joins `place` with spaces."""

    def list_of(self, key: str) -> str:
        """The name of a key's list."""

    def lists_covering(self, keys: Sequence[str]) -> list[str]:
        """The names of lists that together hold every fact with all of some keys. They may hold others too."""

    def insert(self, rows: Sequence[Listed]) -> None: ...
    def delete(self, rows: Sequence[Listed]) -> None:
        """Remove rows, each just as it was inserted."""

    def refilling(self) -> AbstractContextManager[None]:
        """Empty the lists, for a block that inserts every row."""

    def compact(self) -> bool:
        """Take a short step in tidying the lists, so that reads stay quick. Returns whether there may be more to do."""


def store() -> Store:
    if connection.vendor == "sqlite":
        return index_sqlite
    return index_postgres


def covering(keys: Sequence[str]) -> list[str]:
    """The lists to walk for the facts that have all of some keys. With no keys there are none."""
    return store().lists_covering(keys) if keys else []


def _highest(name: str) -> str:
    """A query for the highest ranks of a list, with parameters for the start and end of a span, and a limit."""
    return (
        f"SELECT place FROM ({store().LIST.format(name)}) AS whole"
        " WHERE place >= %s AND place < %s ORDER BY place DESC LIMIT %s"
    )


def ranks(lists: Sequence[str], spans: Sequence[range], limit: int) -> list[int]:
    """The highest ranks in some lists, up to `limit` of them from each in each span."""
    parts = [(each, span.start, span.stop, limit) for each in lists for span in spans]
    sql = " UNION ".join([f"SELECT place FROM ({_highest('%s')}) AS list"] * len(parts))
    return sorted((rank for (rank,) in _rows(sql, [value for each in parts for value in each])), reverse=True)


def is_listed(rank: int, key: str = searching.EVERY) -> bool:
    return bool(ranks([store().list_of(key)], [range(rank, rank + 1)], 1))


def heads(keys: Sequence[str], span: range, limit: int) -> dict[str, list[int]]:
    """The first few ranks under each key that has any."""
    names = dict(zip(map(store().list_of, keys), keys, strict=True))
    found = {}
    for some in batched(names, _KEYS_A_QUERY):
        sql = (
            f"SELECT column1, (SELECT {store().JOINED} FROM ({_highest('wanted.column1')}) AS list)"
            f" FROM (VALUES {', '.join(['(%s)'] * len(some))}) AS wanted"
        )
        for name, joined in _rows(sql, [span.start, span.stop, limit, *some]):
            if joined:
                found[names[name]] = list(map(int, joined.split()))
    return found


def has_words(lists: Sequence[str], span: range, parts: Sequence[str]) -> bool:
    """Whether any fact in a span of some lists has all of some strings in its `words`."""
    patterns = [f"%{connection.ops.prep_for_like_query(each)}%" for each in parts]
    sql = (
        f"SELECT 1 FROM ({store().LIST.format('%s')}) AS list WHERE place >= %s AND place < %s"
        f" AND (SELECT {' AND '.join([r"words LIKE %s ESCAPE '\'"] * len(parts))}"
        f" FROM world_fact WHERE id = place & {searching.rank_of(1) - 1}) LIMIT 1"
    )
    return any(_rows(sql, [each, span.start, span.stop, *patterns]) for each in lists)


def entries(facts: Sequence[int]) -> dict[int, tuple[int, str]]:
    """The rank and terms of each of some facts."""
    if not facts:
        return {}
    sql = f"SELECT fact_id, rank, terms FROM world_factentry WHERE fact_id IN ({', '.join(['%s'] * len(facts))})"
    return {fact: (rank, terms) for fact, rank, terms in _rows(sql, facts)}


def _rows(sql: str, values: Sequence[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
