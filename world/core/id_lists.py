"""Long lists of ids in queries."""

from collections.abc import Iterable

from django.db.models.expressions import RawSQL


def as_sql(ids: Iterable[int]) -> RawSQL:
    """A value for an `__in` lookup. Django would prepare each id as a parameter, which takes longer than the query."""
    return RawSQL(",".join(f"{each:d}" for each in ids) or "0", [])
