"""Reading and writing a row by its key, as every move does. Django is slower to build such a query than to run it."""

from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model


def get[M: Model](model: type[M], key: int) -> M:
    """As `model.objects.get(pk=key)`, for a row that is known to exist."""
    (row,) = model._default_manager.raw(f'SELECT * FROM "{model._meta.db_table}" WHERE "id" = %s', [key])
    return row


def update(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`, without signals."""
    sql, fields = _update(type(row), names)
    values = [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk])


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    columns = ", ".join(f'"{each.column}" = %s' for each in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "id" = %s', fields
