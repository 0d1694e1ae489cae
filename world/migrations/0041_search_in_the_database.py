"""Replaces the index's table of keys with one that suits each kind of database. The next start fills it."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_TABLES = {
    "sqlite": (
        "CREATE VIRTUAL TABLE world_factindex USING fts5"
        """(keys, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_-+*!='")"""
    ),
    "postgresql": (
        'CREATE TABLE world_factindex (rank bigint, key text COLLATE "C",'
        " CONSTRAINT fact_index_key PRIMARY KEY (key, rank))"
    ),
}


def create_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute(_TABLES[editor.connection.vendor])
    if editor.connection.vendor == "sqlite":  # few segments, of small pages, make each lookup quicker
        for option in (("usermerge", 2), ("pgsz", 1000)):
            editor.execute("INSERT INTO world_factindex (world_factindex, rank) VALUES (%s, %s)", option)


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0040_what_a_roster_leaves"),
    ]

    operations = [
        migrations.DeleteModel(name="FactKey"),
        migrations.RunPython(create_index),
        migrations.CreateModel(
            name="DocumentEntry",
            fields=[
                (
                    "rank",
                    models.BigIntegerField(
                        help_text="Its kind's shelf and then its id, in one number.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("words", models.TextField()),
            ],
        ),
    ]
