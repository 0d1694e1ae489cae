"""Adds the columns of the second look, and of the record in every ruleset."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("world", "0032_outbox")]

    operations = [
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_conflict_a_scene",
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="is_vetoed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="One of its texts is vetoed."
            ),
        ),
        migrations.AddField(
            model_name="fact",
            name="ruleset",
            field=models.CharField(
                default="", help_text="Where it was made; empty for staff's.", max_length=30
            ),
        ),
        migrations.AddField(
            model_name="scenerow",
            name="slow_from",
            field=models.BigIntegerField(default=0, help_text="Its last line from before it went slow."),
        ),
        migrations.AddField(
            model_name="statement",
            name="ruleset",
            field=models.CharField(default="", max_length=30),
        ),
        migrations.AddField(
            model_name="statement",
            name="watchers",
            field=models.JSONField(
                default=list, help_text="The accounts that could have objected or helped."
            ),
        ),
        migrations.AlterField(
            model_name="conflictrow",
            name="appeals",
            field=models.BigIntegerField(db_index=True, help_text="The fact that it denies.", null=True),
        ),
        migrations.AlterField(
            model_name="fact",
            name="contested_in",
            field=models.BigIntegerField(help_text="Its second look, while that is open.", null=True),
        ),
        migrations.AlterField(
            model_name="fact",
            name="open_until",
            field=models.FloatField(
                help_text="Real time until which it can be given a second look.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="fact",
            name="withheld",
            field=models.TextField(
                help_text="What it read before it was voided or vetoed, for staff; empty once that is erased.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="statement",
            name="state",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("held", "Held"),
                    ("written", "Written"),
                    ("dropped", "Dropped"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("character__gt", 0), ("is_open", True)),
                fields=("character", "place"),
                name="one_conflict_a_scene",
            ),
        ),
    ]
