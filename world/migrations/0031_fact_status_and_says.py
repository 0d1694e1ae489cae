"""One status for a fact, and one meaning of having a say for scenes and logs."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    facts = apps.get_model("world", "Fact").objects
    facts.filter(superseded=True).update(status="changed")
    facts.exclude(set_aside="").update(status=models.F("set_aside"))
    facts.exclude(voided="").update(status="void")
    apps.get_model("world", "LogPlayer").objects.filter(is_passing=False).update(has_say=True)
    editor.connection.check_constraints()  # PostgreSQL alters no table that has checks pending


class Migration(migrations.Migration):
    dependencies = [("world", "0030_finish_removals")]

    operations = [
        migrations.AddField(
            "fact",
            "status",
            models.CharField(
                choices=[
                    (each, each.title())
                    for each in ("stands", "changed", "hearsay", "struck", "overturned", "void")
                ],
                default="stands",
                max_length=10,
            ),
        ),
        migrations.AddField(
            "logplayer",
            "has_say",
            models.BooleanField(default=False, help_text="Publishing needs their agreement."),
        ),
        migrations.RunPython(fill),
        migrations.RenameField("fact", "voided", "void_reason"),
        migrations.RemoveField("fact", "superseded"),
        migrations.RemoveField("fact", "set_aside"),
        migrations.RemoveField("logplayer", "is_passing"),
        migrations.AlterField(
            "logplayer",
            "line_count",
            models.PositiveIntegerField(default=0, help_text="Counted only until they have a say."),
        ),
    ]
