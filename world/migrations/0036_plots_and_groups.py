"""Plots, titles, groups and invocations."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0035_drop_appeals"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fallen",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField(help_text="Game time.")),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Given if it is a builder's or a file's.",
                        max_length=40,
                        null=True,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("folded", models.TextField(unique=True)),
                ("description", models.TextField(default="")),
                ("is_open", models.BooleanField(default=False, help_text="Anyone may join.")),
                (
                    "account",
                    models.BigIntegerField(db_index=True, help_text="The one that named it.", null=True),
                ),
                (
                    "described_by",
                    models.BigIntegerField(help_text="The account that wrote its description.", null=True),
                ),
                ("board", models.CharField(max_length=30)),
            ],
        ),
        migrations.CreateModel(
            name="GroupMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                ("account", models.BigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("in", "In"), ("invited", "Invited"), ("removed", "Removed")], max_length=10
                    ),
                ),
                ("is_leader", models.BooleanField(default=False)),
                ("title", models.CharField(default="", max_length=40)),
                (
                    "titled_by",
                    models.BigIntegerField(help_text="The account that wrote the title.", null=True),
                ),
                ("invited_by", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Plot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="For triggers and world files; it passes to a later run.",
                        max_length=40,
                        null=True,
                        unique=True,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("ended", "Ended"),
                            ("averted", "Averted"),
                            ("failed", "Failed"),
                            ("dropped", "Dropped"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("ruleset", models.CharField(max_length=30)),
                ("title", models.CharField(max_length=80)),
                ("ending", models.TextField()),
                ("averted", models.TextField(default="")),
                ("beats", models.JSONField(default=list)),
                ("prize", models.TextField(default="")),
                ("steps", models.PositiveSmallIntegerField(default=6)),
                ("pace", models.BigIntegerField(help_text="Seconds; null for plot.pace.", null=True)),
                ("every", models.BigIntegerField(null=True)),
                ("dice", models.PositiveSmallIntegerField(default=0)),
                ("is_sealed", models.BooleanField(default=False)),
                (
                    "seal",
                    models.TextField(default="", help_text="The salted text whose hash is its commitment."),
                ),
                (
                    "follows",
                    models.JSONField(
                        default=dict, help_text="The key or id of the next plot, by how this one finishes."
                    ),
                ),
                ("author", models.BigIntegerField(help_text="Null for a world file's.", null=True)),
                ("author_name", models.CharField(default="", max_length=60)),
                ("account", models.BigIntegerField(db_index=True, null=True)),
                (
                    "is_builders",
                    models.BooleanField(
                        default=False, help_text="It is part of the world, and no character owns it."
                    ),
                ),
                (
                    "is_withheld",
                    models.BooleanField(
                        default=False, help_text="Its words were vetoed, or removed by staff."
                    ),
                ),
                ("at", models.PositiveSmallIntegerField(default=0)),
                ("losses", models.PositiveSmallIntegerField(default=0)),
                ("used", models.JSONField(default=list)),
                (
                    "clues",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many of its beats have been told as clues."
                    ),
                ),
                ("started", models.FloatField(default=0)),
                ("moved", models.FloatField(null=True)),
                ("ticked", models.FloatField(default=0)),
                ("finished", models.FloatField(null=True)),
                (
                    "due",
                    models.FloatField(
                        db_index=True, help_text="When the ticker next has work on it.", null=True
                    ),
                ),
                (
                    "proposal",
                    models.BigIntegerField(
                        help_text="The statement by which its words can be vetoed.", null=True
                    ),
                ),
                (
                    "waits_for",
                    models.BigIntegerField(
                        db_index=True, help_text="The locked fact that its ending changes.", null=True
                    ),
                ),
                (
                    "beaten_by",
                    models.BigIntegerField(
                        db_index=True, help_text="The rival plot that ended first.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlotStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("step", "Step"),
                            ("loss", "Loss"),
                            ("tick", "Tick"),
                            ("undone", "Undone"),
                            ("resealed", "Resealed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("character", models.BigIntegerField(null=True)),
                ("account", models.BigIntegerField(null=True)),
                ("conflict", models.BigIntegerField(db_index=True, null=True)),
                ("shift", models.SmallIntegerField(default=0, help_text="How far it moved the track.")),
                ("at", models.PositiveSmallIntegerField(default=0, help_text="Where it left the track.")),
                ("made", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Title",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("prize", models.TextField()),
                ("folded", models.TextField(help_text="Its name, by which it has one holder.")),
                ("is_current", models.BooleanField(default=True, help_text="Its fact stands.")),
                (
                    "holder",
                    models.BigIntegerField(db_index=True, help_text="Null while it is vacant.", null=True),
                ),
                (
                    "is_given",
                    models.BooleanField(
                        default=True, help_text="False until a group's leaders have given it."
                    ),
                ),
                ("was_taken", models.BooleanField(default=False, help_text="Another had it before.")),
                (
                    "is_due",
                    models.BooleanField(
                        default=False, help_text="Its holder's sheet has yet to follow a change."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="fact",
            name="plot",
            field=models.BigIntegerField(help_text="The plot that it is filed under.", null=True),
        ),
        migrations.AddField(
            model_name="sheetrow",
            name="has_had_last_words",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="statement",
            name="plot",
            field=models.BigIntegerField(
                help_text="The plot of which it is a step or the ending.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="board",
            name="access",
            field=models.CharField(
                choices=[("open", "Open"), ("news", "News"), ("staff", "Staff"), ("group", "Group")],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="channel",
            name="access",
            field=models.CharField(
                choices=[
                    ("main", "Main"),
                    ("staff", "Staff"),
                    ("public", "Public"),
                    ("invitation", "Invitation"),
                    ("group", "Group"),
                ],
                default="public",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="naming",
            name="veto",
            field=models.CharField(
                choices=[("", "None"), ("cast", "Cast"), ("answer", "Of Answer"), ("overruled", "Overruled")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="subject",
            name="kind",
            field=models.CharField(
                choices=[
                    ("", "Added"),
                    ("character", "character"),
                    ("npc", "NPC"),
                    ("room", "room"),
                    ("group", "group"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="subject",
            name="source",
            field=models.BigIntegerField(
                help_text="The id of its character, NPC, room or group, while that exists.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(
                condition=models.Q(("plot__isnull", False)), fields=["plot"], name="statement_of_plot"
            ),
        ),
        migrations.AddField(
            model_name="fallen",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="world.sheetrow"
            ),
        ),
        migrations.AddField(
            model_name="group",
            name="channel",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.channel"
            ),
        ),
        migrations.AddField(
            model_name="fallen",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="fallen", to="world.group"
            ),
        ),
        migrations.AddField(
            model_name="groupmember",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="world.group"
            ),
        ),
        migrations.AddField(
            model_name="plot",
            name="changes",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.fact"
            ),
        ),
        migrations.AddField(
            model_name="plot",
            name="fact",
            field=models.ForeignKey(
                help_text="What it wrote.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="world.fact",
            ),
        ),
        migrations.AddField(
            model_name="plot",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="plots",
                to="world.group",
            ),
        ),
        migrations.AddField(
            model_name="plotstep",
            name="fact",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="world.fact"
            ),
        ),
        migrations.AddField(
            model_name="plotstep",
            name="plot",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="history",
                to="world.plot",
            ),
        ),
        migrations.AddField(
            model_name="title",
            name="fact",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="title", to="world.fact"
            ),
        ),
        migrations.AddField(
            model_name="title",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="titles",
                to="world.group",
            ),
        ),
        migrations.AddField(
            model_name="title",
            name="plot",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="titles", to="world.plot"
            ),
        ),
        migrations.AddConstraint(
            model_name="fallen",
            constraint=models.UniqueConstraint(fields=("group", "sheet"), name="one_fall"),
        ),
        migrations.AddConstraint(
            model_name="groupmember",
            constraint=models.UniqueConstraint(fields=("group", "character"), name="one_group_member"),
        ),
        migrations.AddIndex(
            model_name="plot",
            index=models.Index(fields=["status", "id"], name="plot_status"),
        ),
        migrations.AddIndex(
            model_name="plot",
            index=models.Index(fields=["author", "status"], name="plot_author"),
        ),
        migrations.AddIndex(
            model_name="plotstep",
            index=models.Index(fields=["plot", "id"], name="step_in_plot"),
        ),
        migrations.AddIndex(
            model_name="plotstep",
            index=models.Index(fields=["plot", "account", "id"], name="step_by_account"),
        ),
        migrations.AddIndex(
            model_name="title",
            index=models.Index(
                condition=models.Q(("is_current", True)), fields=["folded"], name="title_current"
            ),
        ),
        migrations.AddIndex(
            model_name="title",
            index=models.Index(condition=models.Q(("is_due", True)), fields=["id"], name="title_due"),
        ),
        migrations.CreateModel(
            name="Invoked",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "character", "fact", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("character", models.BigIntegerField()),
                (
                    "fact",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="world.fact",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlotWatch",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "plot", "character", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                (
                    "plot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watches",
                        to="world.plot",
                    ),
                ),
            ],
        ),
    ]
