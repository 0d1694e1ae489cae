import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0009_disputes"),
    ]

    operations = [
        migrations.CreateModel(
            name="AccountZone",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "name",
                    models.CharField(
                        help_text="As the IANA database has it, such as Europe/Paris.", max_length=60
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CalendarEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, help_text="What calendar programs know it by.")),
                ("title", models.CharField(max_length=80)),
                ("description", models.TextField(default="")),
                ("starts", models.FloatField()),
                ("ends", models.FloatField(db_index=True)),
                ("host", models.BigIntegerField()),
                ("host_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField(db_index=True, help_text="Its host's.")),
                ("is_called_off", models.BooleanField(default=False)),
                ("posted", models.FloatField()),
                ("changed", models.FloatField()),
                ("revision", models.PositiveIntegerField(default=0)),
                ("reminder_due", models.FloatField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                ("account", models.BigIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("comment", models.TextField(default="")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signups",
                        to="world.calendarevent",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("event", "character"), name="one_signup")],
            },
        ),
    ]
