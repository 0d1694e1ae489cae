"""Reading and writing one row, as every move and line does. Django is slower to build such a query than to run it."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import JSONField, Model
from django.db.models.base import ModelState


def new[M: Model](model: type[M], **values: object) -> M:
    """As `model(**values)`, without signals. A relation is given by its id."""
    row, (fixed, made) = model.__new__(model), _defaults(model)
    fresh = {name: make() for name, make in made.items()}
    vars(row).update(fixed | fresh | values, _state=ModelState())
    return row


@cache
def _defaults(model: type[Model]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A model's default values, and its callable defaults, which must be called anew for each row."""
    fields = model._meta.concrete_fields
    made = {each.attname: each.default for each in fields if each.has_default() and callable(each.default)}
    return {each.attname: each.get_default() for each in fields}, made


def get[M: Model](model: type[M], key: int) -> M:
    """As `model.objects.get(pk=key)`, for a row that is known to exist."""
    (row,) = model._default_manager.raw(f'SELECT * FROM "{model._meta.db_table}" WHERE "id" = %s', [key])
    return row


def update(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`, without signals."""
    sql, fields = _update(type(row), names)
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields), row.pk])


def _values(row: Model, fields: list[Any]) -> list[Any]:
    """What the database is given for some fields. These rows hold only numbers, text and JSON."""
    return [
        each.get_db_prep_save(getattr(row, each.attname), connection)
        if type(each) is JSONField
        else getattr(row, each.attname)
        for each in fields
    ]


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    columns = ", ".join(f'"{each.column}" = %s' for each in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "id" = %s', fields


def insert(row: Model) -> None:
    """As `row.save(force_insert=True)`, without signals."""
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insert(type(row))
    values = _values(row, fields)
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            row.pk = cursor.execute(sql, values).lastrowid
        else:
            cursor.execute(f'{sql} RETURNING "id"', values)
            (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, database.alias


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    fields: list[Any] = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns, blanks = ", ".join(f'"{each.column}"' for each in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields
