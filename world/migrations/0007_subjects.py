import django.db.models.deletion
from django.db import migrations, models
from django.db.models.functions import Lower


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0006_index_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "after",
                    models.BigIntegerField(
                        help_text="The latest fact when it closed, which places it among the facts."
                    ),
                ),
                ("closed", models.FloatField(help_text="Game time; null if that was not kept.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SubjectSweep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=80)),
                ("of_conflicts", models.BooleanField(default=False)),
                ("before", models.BigIntegerField(help_text="Where the next batch starts.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SubjectWatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                (
                    "missed",
                    models.IntegerField(default=0, help_text="How many were written while they were away."),
                ),
                ("latest", models.JSONField(default=list, help_text="The last few of those.")),
            ],
        ),
        migrations.AddField(
            model_name="mention",
            name="state",
            field=models.SmallIntegerField(
                choices=[(0, "Stands"), (1, "Locked"), (2, "Disputed"), (3, "Changed"), (4, "Removed")],
                default=0,
                help_text="The fact's, copied so that one index finds each kind.",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="account",
            field=models.BigIntegerField(
                help_text="The one that it belongs to, or that added it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="added",
            field=models.FloatField(help_text="Unix time at which a player added it.", null=True),
        ),
        migrations.AddField(
            model_name="subject",
            name="added_by",
            field=models.CharField(default="", max_length=60),
        ),
        migrations.AddField(
            model_name="subject",
            name="kind",
            field=models.CharField(
                choices=[("", "Added"), ("character", "character"), ("npc", "NPC"), ("room", "room")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="merged",
                to="world.subject",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="source",
            field=models.BigIntegerField(
                help_text="The id of its character, NPC or room, while that exists.", null=True
            ),
        ),
        migrations.AddField(
            model_name="subjectname",
            name="account",
            field=models.BigIntegerField(
                db_index=True, help_text="The one that added it, if any did.", null=True
            ),
        ),
        migrations.AddField(
            model_name="subjectname",
            name="folded",
            field=models.TextField(db_index=True, default=""),
        ),
        migrations.AddField(
            model_name="subjectname",
            name="head",
            field=models.TextField(db_index=True, default="", help_text="The longest word of its key."),
        ),
        migrations.AddField(
            model_name="subjectname",
            name="is_personal",
            field=models.BooleanField(default=False, help_text="A character or an NPC has borne it."),
        ),
        migrations.AddField(
            model_name="subjectname",
            name="skeleton",
            field=models.TextField(db_index=True, default=""),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["subject", "state", "fact"], name="mention_state"),
        ),
        migrations.AddIndex(
            model_name="subject",
            index=models.Index(Lower("name"), name="subject_name"),
        ),
        migrations.AddConstraint(
            model_name="subject",
            constraint=models.UniqueConstraint(fields=("kind", "source"), name="one_subject"),
        ),
        migrations.AddField(
            model_name="appearance",
            name="conflict",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="world.conflictrow"
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="subject",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="appearances",
                to="world.subject",
            ),
        ),
        migrations.AddField(
            model_name="subjectsweep",
            name="subject",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sweeps", to="world.subject"
            ),
        ),
        migrations.AddField(
            model_name="subjectwatch",
            name="subject",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="watches", to="world.subject"
            ),
        ),
        migrations.AddIndex(
            model_name="appearance",
            index=models.Index(fields=["subject", "after", "conflict"], name="appearance_order"),
        ),
        migrations.AddConstraint(
            model_name="appearance",
            constraint=models.UniqueConstraint(fields=("subject", "conflict"), name="one_appearance"),
        ),
        migrations.AddConstraint(
            model_name="subjectwatch",
            constraint=models.UniqueConstraint(fields=("character", "subject"), name="one_subject_watch"),
        ),
    ]
