import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def place_open_seats(apps: Apps, schema_editor: object) -> None:
    """Every conflict so far was in a room's standing scene."""
    for seat in apps.get_model("world", "Seat").objects.filter(is_open=True).select_related("conflict"):
        seat.place = -seat.conflict.room
        seat.save(update_fields=["place"])


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                (
                    "account",
                    models.BigIntegerField(
                        db_index=True, help_text="It keeps the say if the character is deleted."
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("in", "In"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "read_to",
                    models.BigIntegerField(default=0, help_text="The last line that they have read."),
                ),
                ("unread", models.PositiveIntegerField(default=0)),
                (
                    "left_at",
                    models.BigIntegerField(
                        default=0, help_text="The last line that they may read, once they have left."
                    ),
                ),
                (
                    "has_say",
                    models.BooleanField(default=False, help_text="Publishing needs their agreement."),
                ),
                ("agrees", models.BooleanField(default=False)),
                (
                    "is_omitted",
                    models.BooleanField(
                        default=False, help_text="Their account is gone, so their lines are not published."
                    ),
                ),
                ("has_deleted", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Npc",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("folded", models.TextField(unique=True)),
                ("skeleton", models.TextField(db_index=True)),
                ("description", models.TextField(default="")),
                ("owner", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="NpcShare",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "character", "npc", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("character", models.BigIntegerField()),
                (
                    "npc",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="shares", to="world.npc"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SceneRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("room_name", models.CharField(max_length=80)),
                ("description", models.TextField(default="")),
                ("ruleset", models.CharField(default="", max_length=30)),
                ("difficulty", models.PositiveSmallIntegerField(null=True)),
                ("title", models.CharField(max_length=80)),
                ("summary", models.TextField(default="")),
                ("warning", models.TextField(default="")),
                (
                    "host",
                    models.BigIntegerField(
                        help_text="Null for one that the game opened for a challenge.", null=True
                    ),
                ),
                ("pace", models.CharField(default="live", max_length=4)),
                ("is_private", models.BooleanField(default=True)),
                ("is_ended", models.BooleanField(default=False)),
                ("is_published", models.BooleanField(db_index=True, default=False)),
                (
                    "is_taken_down",
                    models.BooleanField(
                        default=False, help_text="By staff, so its players cannot publish it."
                    ),
                ),
                (
                    "is_deleted",
                    models.BooleanField(
                        default=False, help_text="By all its members. The ticker removes its lines."
                    ),
                ),
                ("line_count", models.PositiveIntegerField(default=0)),
                ("started", models.FloatField(help_text="Unix time.")),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_open_conflict",
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="scene",
            field=models.BigIntegerField(help_text="Null for one in its room's standing scene.", null=True),
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="waiting",
            field=models.JSONField(default=list, help_text="The characters that it waits for."),
        ),
        migrations.AddField(
            model_name="logplayer",
            name="is_passing",
            field=models.BooleanField(
                default=False,
                help_text="It is published without waiting for them, and without their lines unless they agree.",
            ),
        ),
        migrations.AddField(
            model_name="logplayer",
            name="line_count",
            field=models.PositiveIntegerField(default=0, help_text="Counted only while they are passing."),
        ),
        migrations.AddField(
            model_name="profile",
            name="arrived_after",
            field=models.BigIntegerField(
                default=0, help_text="The room's last line from before they came in."
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="focus",
            field=models.BigIntegerField(
                help_text="The scene that their words go to; null for their room.", null=True
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="focus_was_lost",
            field=models.BooleanField(
                default=False,
                help_text="Someone else sent their focus back to the room, and they may not have noticed.",
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="is_verbose",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scenelog",
            name="is_taken_down",
            field=models.BooleanField(default=False, help_text="By staff, so its players cannot publish it."),
        ),
        migrations.AddField(
            model_name="scenelog",
            name="present",
            field=models.JSONField(default=list, help_text="The characters who were there when it started."),
        ),
        migrations.AddField(
            model_name="seat",
            name="place",
            field=models.BigIntegerField(
                default=0, help_text="A started scene's id, or a room's id negated."
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="corrects",
            field=models.BigIntegerField(
                help_text="The line that this one tells of a correction to.", null=True
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="utterance",
            name="named",
            field=models.JSONField(
                default=list, help_text="The characters that a trigger's or a conflict's line is about."
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="npc",
            field=models.CharField(default="", help_text="Whom its author was speaking for.", max_length=60),
        ),
        migrations.AddField(
            model_name="utterance",
            name="original",
            field=models.TextField(
                default="", help_text="What was first written, once it is corrected or taken back."
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="words_from",
            field=models.PositiveIntegerField(
                help_text="Where in the text its author's own words start.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="utterance",
            name="room",
            field=models.BigIntegerField(
                help_text="0 in a started scene, so that nothing that reads a room can find it."
            ),
        ),
        migrations.AddIndex(
            model_name="conflictrow",
            index=models.Index(
                condition=models.Q(("is_open", True)), fields=["scene"], name="conflict_open_in_scene"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)),
                fields=("character", "place"),
                name="one_conflict_a_scene",
            ),
        ),
        migrations.AddIndex(
            model_name="scenerow",
            index=models.Index(
                condition=models.Q(("is_ended", False), ("is_private", False)),
                fields=["id"],
                name="scene_open",
            ),
        ),
        migrations.AddIndex(
            model_name="scenerow",
            index=models.Index(condition=models.Q(("is_deleted", True)), fields=["id"], name="scene_deleted"),
        ),
        migrations.AddField(
            model_name="member",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="world.scenerow"
            ),
        ),
        migrations.AddField(
            model_name="utterance",
            name="scene",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lines",
                to="world.scenerow",
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("scene__isnull", False)),
                fields=["scene", "id"],
                name="utterance_in_scene",
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("log", None), ("scene", None)), fields=["id"], name="utterance_to_forget"
            ),
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(fields=["character", "has_deleted"], name="member_scenes"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("scene", "character"), name="one_member"),
        ),
        migrations.RunPython(place_open_seats, migrations.RunPython.noop),
    ]
