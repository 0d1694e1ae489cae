"""Drops appeals, questions about vetoes, and the marks on unseen and shielded narrations."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("world", "0034_end_appeals")]

    operations = [
        migrations.RemoveConstraint(
            model_name="appeal",
            name="one_appeal",
        ),
        migrations.RemoveField(
            model_name="question",
            name="barred",
        ),
        migrations.RemoveField(
            model_name="question",
            name="is_superseded",
        ),
        migrations.RemoveField(
            model_name="question",
            name="naming",
        ),
        migrations.RemoveField(
            model_name="question",
            name="prevails",
        ),
        migrations.RemoveField(
            model_name="statement",
            name="is_unseen",
        ),
        migrations.RemoveField(
            model_name="utterance",
            name="shielded",
        ),
        migrations.AlterField(
            model_name="question",
            name="cited",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.fact"
            ),
        ),
        migrations.DeleteModel(
            name="Appeal",
        ),
    ]
