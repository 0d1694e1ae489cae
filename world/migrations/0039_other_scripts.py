"""Note which terms the index holds, and make names alike that differ only by keyboard or by a look-alike in one script."""

from typing import Any

from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Replace

_ALIKE = dict(zip("يىكカニロエタトハーヘリ", "ییک力二口工夕卜八一へり", strict=True))


def _merge_look_alikes(apps: Any, schema_editor: Any) -> None:
    for name in ("Name", "DeletedName", "Npc", "SubjectName"):
        rows = apps.get_model("world", name)._base_manager
        for letter, alike in _ALIKE.items():
            rows.filter(skeleton__contains=letter).update(
                skeleton=Replace("skeleton", Value(letter), Value(alike))
            )


class Migration(migrations.Migration):
    dependencies = [("world", "0038_pushes_marks_and_drafts")]

    operations = [
        migrations.CreateModel(
            name="IndexVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=60)),
                (
                    "stale_below",
                    models.BigIntegerField(
                        help_text="Facts with a lower id are yet to be indexed in that way."
                    ),
                ),
            ],
        ),
        migrations.RunPython(_merge_look_alikes, migrations.RunPython.noop),
    ]
