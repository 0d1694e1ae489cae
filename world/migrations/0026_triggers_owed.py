from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def review_every_room(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """List each room that has a trigger or an exit. Evennia's tables may not exist yet in a new game."""
    rooms = set(apps.get_model("world", "Trigger").objects.values_list("room", flat=True))
    if "objects_objectdb" in schema_editor.connection.introspection.table_names():
        with schema_editor.connection.cursor() as cursor:
            cursor.execute("SELECT db_location_id FROM objects_objectdb WHERE db_destination_id IS NOT NULL")
            rooms |= {room for (room,) in cursor.fetchall() if room}
    review = apps.get_model("world", "RoomReview")
    review.objects.bulk_create(review(room=room) for room in sorted(rooms))


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0025_receipt_progress"),
    ]

    operations = [
        migrations.CreateModel(
            name="Firing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("occasion", models.TextField()),
                ("triggers", models.JSONField(help_text="The ids of the triggers that awaited it.")),
                (
                    "luck",
                    models.FloatField(
                        help_text="Decides each `chance`, so that asking again gives the same answer."
                    ),
                ),
                ("depth", models.PositiveIntegerField(help_text="How long the chain that led to it is.")),
                (
                    "steps",
                    models.JSONField(
                        help_text="The effects that are left, each with its trigger's id. Null until the first is done.",
                        null=True,
                    ),
                ),
                (
                    "done",
                    models.PositiveIntegerField(default=0, help_text="How many effects have been done."),
                ),
                (
                    "tries",
                    models.PositiveIntegerField(default=0, help_text="How often the ticker has taken it up."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RoomReview",
            fields=[
                ("room", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="sheetrow",
            name="is_successor_named",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is retired, and its successor has taken a new name.",
            ),
        ),
        migrations.RunPython(review_every_room, migrations.RunPython.noop),
    ]
