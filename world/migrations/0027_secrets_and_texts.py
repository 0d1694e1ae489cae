import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0026_triggers_owed"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyTotal",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("ends", models.FloatField()),
                ("spent", models.BigIntegerField(default=0, help_text="In characters.")),
                (
                    "has_reported",
                    models.BooleanField(
                        default=False, help_text="They have made their one report past the limit."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Knower",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                (
                    "may_tell",
                    models.BooleanField(default=False, help_text="They wrote it, or have been told it."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "fact",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="world.fact",
                    ),
                ),
                (
                    "scene",
                    models.BigIntegerField(
                        db_index=True, help_text="The scene whose publishing reveals it.", null=True
                    ),
                ),
                (
                    "awaits",
                    models.BigIntegerField(
                        help_text="The character whose claim it answered, until they agree to its being passed on.",
                        null=True,
                    ),
                ),
                ("is_asked", models.BooleanField(default=False, help_text="They have been asked to agree.")),
                (
                    "is_wanted_public",
                    models.BooleanField(default=False, help_text="It is revealed as soon as they do."),
                ),
                (
                    "is_due",
                    models.BooleanField(
                        default=False, help_text="Its scene is published, and the ticker will reveal it."
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="fact",
            name="fact_to_withhold",
        ),
        migrations.RemoveIndex(
            model_name="utterance",
            name="utterance_account",
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="after_line",
            field=models.BigIntegerField(default=0, help_text="Its scene's last line when it opened."),
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="appeals",
            field=models.BigIntegerField(db_index=True, help_text="The fact that it appeals.", null=True),
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="has_result",
            field=models.BooleanField(default=False, help_text="It was rolled for, or it wrote a fact."),
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="is_private",
            field=models.BooleanField(
                default=False, help_text="It is for its players and its scene's members."
            ),
        ),
        migrations.AddField(
            model_name="deletedname",
            name="character",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="answers_account",
            field=models.BigIntegerField(help_text="Whose claim it won against.", null=True),
        ),
        migrations.AddField(
            model_name="fact",
            name="is_secret",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="fact",
            name="revealed",
            field=models.FloatField(help_text="Game time at which it stopped being a secret.", null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="hidden_after",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="hidden_to",
            field=models.BigIntegerField(
                default=0, help_text="They may not read the lines after `hidden_after` up to this one."
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="shared_to",
            field=models.BigIntegerField(
                default=0, help_text="They agree to newcomers reading what they wrote before this line."
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="source",
            field=models.CharField(
                db_index=True, default="", help_text="The key of the text that it repeats.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="npc",
            name="is_public",
            field=models.BooleanField(default=False, help_text="It has been used in public."),
        ),
        migrations.AddField(
            model_name="purge",
            name="is_done",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="purge",
            name="kind",
            field=models.CharField(
                default="", help_text="The kind of text that it has got to.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="scenelog",
            name="account",
            field=models.BigIntegerField(db_index=True, help_text="The one that started it.", null=True),
        ),
        migrations.AddField(
            model_name="scenerow",
            name="private_to",
            field=models.BigIntegerField(default=0, help_text="Its last line from before it was opened."),
        ),
        migrations.AddField(
            model_name="scenerow",
            name="writers",
            field=models.JSONField(
                default=dict, help_text="The account that wrote its title, summary and warning."
            ),
        ),
        migrations.AddField(
            model_name="statement",
            name="answers_account",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="statement",
            name="answers_author",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="statement",
            name="is_secret",
            field=models.BooleanField(
                default=False, help_text="It was made in private, and names nobody yet."
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="is_hidden",
            field=models.BooleanField(
                default=False,
                help_text="Its NPC or room has not been used in public. A room on the map is shown anyway.",
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="source",
            field=models.CharField(
                help_text="The key of the text that it repeats.", max_length=40, null=True
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="sender",
            field=models.BigIntegerField(
                db_index=True, default=0, help_text="The account whose act it tells of; 0 for the game."
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="cleared_to",
            field=models.BigIntegerField(
                default=0, help_text="The last row of that kind that has been cleared."
            ),
        ),
        migrations.AddIndex(
            model_name="conflictrow",
            index=models.Index(
                condition=models.Q(("scene__isnull", False)), fields=["scene", "id"], name="conflict_in_scene"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("revealed__isnull", False)), fields=["recorded"], name="fact_revealed"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("answers_account__isnull", False)),
                fields=["answers_account"],
                name="fact_answers",
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("account__isnull", False)),
                fields=["account", "id"],
                name="utterance_by_account",
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("source__isnull", False)), fields=["source"], name="utterance_source"
            ),
        ),
        migrations.AddField(
            model_name="knower",
            name="fact",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="knowers", to="world.fact"
            ),
        ),
        migrations.AddIndex(
            model_name="secret",
            index=models.Index(condition=models.Q(("is_due", True)), fields=["fact"], name="secret_due"),
        ),
        migrations.AddConstraint(
            model_name="knower",
            constraint=models.UniqueConstraint(fields=("character", "fact"), name="one_knower"),
        ),
    ]
