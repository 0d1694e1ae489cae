"""Bounded reads of the lists in `FactKey`.

They are SQL because each takes a limited number of rows from every one of several lists, in one query. The ORM
can do that only with a window function, which reads each list to its end.
"""

from collections.abc import Sequence
from itertools import batched
from typing import Any

from django.db import connection

from game.record import searching

_COUNTED = 600
_KEYS_A_QUERY = 400
_LIST = (
    "SELECT rank FROM world_factkey WHERE key = %s AND rank >= %s AND rank < %s ORDER BY rank DESC LIMIT %s"
)


def ranks(key: str, spans: Sequence[range], limit: int) -> list[int]:
    """The highest ranks under a key or its overflow, up to `limit` of them from each in each span."""
    lists = [
        (each, span.start, span.stop, limit) for each in {key, searching.overflow(key)} for span in spans
    ]
    sql = " UNION ".join([f"SELECT rank FROM ({_LIST}) AS list"] * len(lists))
    return sorted((rank for (rank,) in _rows(sql, [value for each in lists for value in each])), reverse=True)


def entries(facts: Sequence[int]) -> dict[int, tuple[int, str]]:
    """The rank and terms of each of some facts."""
    if not facts:
        return {}
    sql = f"SELECT fact_id, rank, terms FROM world_factentry WHERE fact_id IN ({', '.join(['%s'] * len(facts))})"
    return {fact: (rank, terms) for fact, rank, terms in _rows(sql, facts)}


def shortest(keys: Sequence[str]) -> str:
    """The key with the fewest facts. Long lists are not counted to their end, and then the longest key wins."""
    if len(keys) == 1:
        return keys[0]
    counts = _for_each(keys, "COUNT(*)", 0, _COUNTED)
    return min(keys, key=lambda key: (counts[key], -len(key)))


def heads(keys: Sequence[str], lowest: int, limit: int) -> dict[str, list[int]]:
    """The first few ranks under each key that has any."""
    join = "GROUP_CONCAT" if connection.vendor == "sqlite" else "STRING_AGG"
    found = _for_each(keys, f"{join}(CAST(rank AS TEXT), ' ')", lowest, limit)
    return {key: [int(each) for each in joined.split()] for key, joined in found.items() if joined}


def _for_each(keys: Sequence[str], aggregate: str, lowest: int, limit: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for some in batched(keys, _KEYS_A_QUERY):
        sql = (
            f"SELECT column1, (SELECT {aggregate} FROM (SELECT rank FROM world_factkey"
            " WHERE key = wanted.column1 AND rank >= %s ORDER BY rank DESC LIMIT %s) AS list)"
            f" FROM (VALUES {', '.join(['(%s)'] * len(some))}) AS wanted"
        )
        found.update(_rows(sql, [lowest, limit, *some]))
    return found


def _rows(sql: str, values: Sequence[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
