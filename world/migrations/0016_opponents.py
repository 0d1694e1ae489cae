from typing import Any

from django.db import migrations, models


def settle_at_home(apps: Any, schema_editor: Any) -> None:
    apps.get_model("world", "Partner").objects.update(home=models.F("room"))


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0015_building"),
    ]

    operations = [
        migrations.AddField(
            model_name="partner",
            name="home",
            field=models.BigIntegerField(db_index=True, default=0, help_text="Where it was placed."),
        ),
        migrations.AddField(
            model_name="partner",
            name="is_opponent",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="partner",
            name="orders",
            field=models.CharField(
                default="", help_text="All, none or a number. Empty is all.", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="partner",
            name="patrol",
            field=models.JSONField(
                default=list, help_text="The ids of the rooms that it walks through, in order."
            ),
        ),
        migrations.AddField(
            model_name="partner",
            name="patrol_by",
            field=models.BigIntegerField(
                help_text="The account that set it. A world file has none.", null=True
            ),
        ),
        migrations.AddField(
            model_name="partner",
            name="patrol_due",
            field=models.FloatField(db_index=True, help_text="Game time at which it moves on.", null=True),
        ),
        migrations.AddField(
            model_name="partner",
            name="patrol_every",
            field=models.BigIntegerField(default=0, help_text="Game seconds in each room."),
        ),
        migrations.AddField(
            model_name="partner",
            name="patrol_step",
            field=models.PositiveIntegerField(default=0, help_text="How far along its round it is."),
        ),
        migrations.AlterField(
            model_name="partner",
            name="room",
            field=models.BigIntegerField(db_index=True, help_text="Where it is now."),
        ),
        migrations.RunPython(settle_at_home, migrations.RunPython.noop),
    ]
