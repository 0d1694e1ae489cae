"""The chronicle, the wiki, the roster and thanks."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0036_plots_and_groups"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerCharacter",
            fields=[
                ("character", models.BigIntegerField(primary_key=True, serialize=False)),
                ("successor", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(help_text="Markdown.")),
                ("author_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField(db_index=True)),
                (
                    "written_by",
                    models.BigIntegerField(db_index=True, help_text="The account whose words these are."),
                ),
                ("made", models.FloatField(help_text="Unix time.")),
            ],
        ),
        migrations.CreateModel(
            name="RosterEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40, null=True, unique=True)),
                ("spec", models.TextField(default="", help_text="As its world file has it, in JSON.")),
                (
                    "given_by",
                    models.BigIntegerField(help_text="The account that last played them.", null=True),
                ),
                (
                    "claimant",
                    models.BigIntegerField(
                        help_text="The character whose claim waits for approval.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoryIssue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("week", models.IntegerField()),
                ("sent", models.FloatField(help_text="Unix time.")),
            ],
        ),
        migrations.CreateModel(
            name="SubjectPicture",
            fields=[
                (
                    "subject",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="picture",
                        serialize=False,
                        to="world.subject",
                    ),
                ),
                ("image", models.BinaryField(help_text="WebP, as the game encoded it.")),
                ("digest", models.CharField(max_length=16)),
                ("account", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Thanks",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("times", models.PositiveIntegerField(default=0)),
                ("last", models.FloatField(default=0, help_text="Unix time.")),
            ],
        ),
        migrations.AddField(
            model_name="emailaccount",
            name="wants_story",
            field=models.BooleanField(default=False, help_text="They have asked for each week's story."),
        ),
        migrations.AddField(
            model_name="plot",
            name="winner",
            field=models.BigIntegerField(
                db_index=True, help_text="The character who brought it to its end.", null=True
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="story_read",
            field=models.FloatField(
                help_text="The game time up to which they have read the story.", null=True
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="is_protected",
            field=models.BooleanField(default=False, help_text="Only staff can change its page."),
        ),
        migrations.AddField(
            model_name="title",
            name="ruleset",
            field=models.CharField(default="", max_length=30),
        ),
        migrations.AlterField(
            model_name="plot",
            name="finished",
            field=models.FloatField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name="title",
            name="plot",
            field=models.ForeignKey(
                help_text="Null for a world file's.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="titles",
                to="world.plot",
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["made"], name="fact_made"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("revealed__isnull", False)), fields=["revealed"], name="fact_revealed_at"
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("conflict__isnull", False), ("plot", None)),
                fields=["made"],
                name="fact_contested",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="restores",
            field=models.ForeignKey(
                help_text="The revision that it went back to.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="world.revision",
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="subject",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="world.subject"
            ),
        ),
        migrations.AddField(
            model_name="rosterentry",
            name="profile",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="roster_entry",
                to="world.profile",
            ),
        ),
        migrations.AddField(
            model_name="thanks",
            name="profile",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="thanks",
                to="world.profile",
            ),
        ),
        migrations.AddConstraint(
            model_name="thanks",
            constraint=models.UniqueConstraint(fields=("profile", "account"), name="one_thanker"),
        ),
    ]
