"""Adding a row to a table that gets very many."""

from functools import cache
from typing import Any

from django.db import models, transaction


@cache
def _statement(model: type[models.Model]) -> tuple[str, list[Any]]:
    quote = transaction.get_connection().ops.quote_name
    fields: list[Any] = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns, blanks = ", ".join(quote(each.column) for each in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})", fields


def insert(row: models.Model) -> None:
    """Save a new row, with no signals. `save` builds its statement afresh each time, which was a third of a pose."""
    connection, (statement, fields) = transaction.get_connection(), _statement(type(row))
    values = [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            row.pk = cursor.execute(statement, values).lastrowid
        else:
            cursor.execute(f"{statement} RETURNING id", values)
            (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, connection.alias
