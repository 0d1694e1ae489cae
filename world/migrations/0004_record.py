import json

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Coalesce


def fill_in_facts(apps: Apps, _: object) -> None:
    """Give each fact its author's account and, from its conflict, its room, its time and the claim that it answered."""
    facts, profiles = (apps.get_model("world", name).objects for name in ("Fact", "Profile"))
    facts.update(account=models.Subquery(profiles.filter(pk=models.OuterRef("author")).values("account")))
    for fact in facts.exclude(conflict=None).select_related("conflict").iterator():
        row = fact.conflict
        claim = json.loads(row.document).get("versions", {}).get("resisting", "")
        facts.filter(pk=fact.pk).update(
            room=row.room, recorded=row.opened, answers=claim if row.winner == "acting" else ""
        )


def restore_facts(apps: Apps, _: object) -> None:
    """Let a fact stand again if every change to it has been voided."""
    facts = apps.get_model("world", "Fact").objects
    later = facts.filter(
        origin=Coalesce(
            models.OuterRef("origin"), models.OuterRef("pk"), output_field=models.BigIntegerField()
        ),
        pk__gt=models.OuterRef("pk"),
        voided="",
    )
    facts.filter(~models.Exists(later), superseded=True).update(superseded=False)


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0003_email"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
            ],
        ),
        migrations.AddField(
            model_name="fact",
            name="account",
            field=models.BigIntegerField(help_text="Its author's.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="answers",
            field=models.TextField(default="", help_text="The claim that it won against."),
        ),
        migrations.AddField(
            model_name="fact",
            name="is_canon",
            field=models.BooleanField(default=False, help_text="It is locked until staff unlock it."),
        ),
        migrations.AddField(
            model_name="fact",
            name="recorded",
            field=models.FloatField(help_text="Unix time; null if that was not kept.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="room",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="set_aside",
            field=models.CharField(
                choices=[
                    ("", "No"),
                    ("hearsay", "Hearsay"),
                    ("struck", "Struck"),
                    ("overturned", "Overturned"),
                ],
                default="",
                help_text="It was vetoed, was found to contradict a fact, or lost to a late challenge.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="fact",
            name="disputes",
            field=models.ForeignKey(
                help_text="The fact cited against it.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="world.fact",
            ),
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "subject", "fact", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="world.fact"
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="world.subject",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SubjectName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=80)),
                (
                    "key",
                    models.TextField(
                        db_index=True, help_text="The form in which it is looked for in a text."
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="world.subject"
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_in_facts),
        migrations.RunPython(restore_facts),
    ]
