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


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0040_what_a_roster_leaves"),
    ]

    operations = [
        migrations.DeleteModel(name="FactKey"),
        migrations.RunPython(create_index),
        migrations.AddField(
            model_name="indexversion", name="keys_version", field=models.IntegerField(default=0)
        ),
        migrations.AlterField(
            model_name="indexversion", name="version", field=models.CharField(default="", max_length=60)
        ),
        migrations.AlterField(
            model_name="indexversion",
            name="stale_below",
            field=models.BigIntegerField(
                default=0, help_text="Facts with a lower id are yet to be indexed in that way."
            ),
        ),
    ]
