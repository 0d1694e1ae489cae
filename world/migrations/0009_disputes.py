import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0008_link_subjects"),
    ]

    operations = [
        migrations.CreateModel(
            name="Naming",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField()),
                (
                    "until",
                    models.FloatField(
                        help_text="The end of their time to veto; null until they are told.", null=True
                    ),
                ),
                ("saw_the_roll", models.BooleanField(default=False)),
                (
                    "veto",
                    models.CharField(
                        choices=[("", "None"), ("cast", "Cast"), ("overruled", "Overruled")],
                        default="",
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="claim",
            field=models.BigIntegerField(db_index=True, help_text="The claim that it challenges.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="contested_in",
            field=models.BigIntegerField(help_text="The appeal or late challenge that is open.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="open_until",
            field=models.FloatField(
                help_text="Real time until which it can be appealed or, if it won no conflict, challenged.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="deletion_due",
            field=models.FloatField(
                db_index=True,
                help_text="Game time at which to see whether a deletion can stop waiting.",
                null=True,
            ),
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asker", models.BigIntegerField()),
                ("asker_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField()),
                ("barred", models.JSONField(help_text="The accounts that may not answer.")),
                ("prevails", models.BooleanField(help_text="Whether no majority counts as yes.")),
                ("asked", models.FloatField()),
                ("step", models.FloatField(help_text="The length of a slow step when it was asked.")),
                (
                    "due",
                    models.FloatField(
                        help_text="When to count the answers; null once it is settled.", null=True
                    ),
                ),
                ("outcome", models.CharField(default="", max_length=10)),
                ("settled", models.FloatField(null=True)),
                (
                    "is_superseded",
                    models.BooleanField(default=False, help_text="The statement has been reworded since."),
                ),
                (
                    "cited",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="world.fact",
                    ),
                ),
                (
                    "naming",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="questions",
                        to="world.naming",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "question", "account", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("is_yes", models.BooleanField()),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="world.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("held", "Held"),
                            ("written", "Written"),
                            ("dropped", "Dropped"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "claim",
                    models.BigIntegerField(
                        db_index=True, help_text="The number by which players know it.", null=True
                    ),
                ),
                (
                    "version_in",
                    models.BigIntegerField(help_text="For a challenger's version, its conflict.", null=True),
                ),
                ("text", models.TextField(help_text="Empty once its fact holds it.")),
                ("author", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField(null=True)),
                ("room", models.BigIntegerField(null=True)),
                ("room_name", models.CharField(max_length=80)),
                ("scene", models.BigIntegerField(null=True)),
                ("made", models.FloatField(default=0)),
                ("is_narration", models.BooleanField(default=False)),
                (
                    "is_unseen",
                    models.BooleanField(
                        default=False, help_text="As a fact, it can be challenged for a while."
                    ),
                ),
                ("corrections", models.PositiveIntegerField(default=0)),
                (
                    "reminders",
                    models.JSONField(default=list, help_text="The facts that its author was shown."),
                ),
                (
                    "parties",
                    models.JSONField(default=list, help_text="The accounts in the conflict over it."),
                ),
                ("won_in", models.BigIntegerField(help_text="The conflict that it won.", null=True)),
                (
                    "lock",
                    models.BigIntegerField(default=0, help_text="The game seconds of lock that it won."),
                ),
                ("answers", models.TextField(default="", help_text="The claim that it won against.")),
                (
                    "due",
                    models.FloatField(
                        db_index=True, help_text="When to see whether it can be forgotten.", null=True
                    ),
                ),
                (
                    "changes",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="world.fact",
                    ),
                ),
                (
                    "disputes",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Cited with no question.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="world.fact",
                    ),
                ),
                (
                    "fact",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="statement",
                        to="world.fact",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="question",
            name="statement",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="world.statement"
            ),
        ),
        migrations.AddField(
            model_name="naming",
            name="statement",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="namings", to="world.statement"
            ),
        ),
        migrations.CreateModel(
            name="Appeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("character", models.BigIntegerField()),
                ("is_waiting", models.BooleanField(default=True)),
                (
                    "fact",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appeals",
                        to="world.fact",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("fact", "account"), name="one_appeal")],
            },
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(fields=["account", "made"], name="statement_by_account"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("due__isnull", False)), fields=["due"], name="question_open"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["account", "settled"], name="question_by_account"),
        ),
        migrations.AddIndex(
            model_name="naming",
            index=models.Index(fields=["character", "until"], name="naming_of_character"),
        ),
    ]
