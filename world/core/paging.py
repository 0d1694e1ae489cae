"""Showing a long list a page at a time, and keeping a stored one short."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet, Subquery

from game.screen import Block, Hint

PAGE = 20


def one_page[T](
    rows: Sequence[T] | QuerySet[Any, T], number: int, command: str, size: int = PAGE
) -> tuple[list[T], list[Block]]:
    """One page of some rows and, if there are more, a hint to type `command` with the next page's number.

    Unlike Django's paginator it never counts the rows, so its cost does not grow with them.
    """
    found = list(rows[(number - 1) * size : number * size + 1])
    if len(found) <= size:
        return found, []
    return found[:size], [Hint(f"{command} {number + 1}", "See more.")]


def keep_latest(rows: QuerySet[Any], most: int) -> None:
    """Delete all but the newest of some rows."""
    all_but_latest(rows, most).delete()


def all_but_latest(rows: QuerySet[Any], most: int) -> QuerySet[Any]:
    """All but the newest of some rows."""
    return rows.filter(pk__lte=Subquery(rows.order_by("-pk").values("pk")[most : most + 1]))
