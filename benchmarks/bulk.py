"""Writing many rows quickly, for the games that the benchmarks make."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import JSONField

type Row = Mapping[str, object]


def insert(model: Any, rows: Iterable[Row], **shared: object) -> list[int]:
    """Write rows that all have the same keys, and return their ids. `bulk_create` takes ten times as long."""
    rest = iter(rows)
    if (first := next(rest, None)) is None:
        return []
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    varying = [each for each in fields if each.attname in first]
    fixed = [each for each in fields if each not in varying]
    same = [each.get_db_prep_save(shared.get(each.attname, each.get_default()), connection) for each in fixed]

    def stored(field: Any, value: object) -> Any:
        is_encoded = isinstance(field, JSONField) or field.attname == "db_value"
        return field.get_db_prep_save(value, connection) if is_encoded else value

    ids = model.objects.order_by("pk").values_list("pk", flat=True)
    before = (ids.last() or 0) if model._meta.auto_field else None
    columns = ", ".join(connection.ops.quote_name(each.column) for each in varying + fixed)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})",
            [[*(stored(each, row[each.attname]) for each in varying), *same] for row in chain([first], rest)],
        )
    return [] if before is None else list(ids.filter(pk__gt=before))


def columns_of(model: Any, **which: object) -> dict[str, Any]:
    """The columns of a real row, for others to be made like it."""
    return dict(model.objects.filter(**which).order_by("pk").values()[0])
