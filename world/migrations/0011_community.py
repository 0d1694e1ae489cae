import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0010_calendar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30, unique=True)),
                ("purpose", models.TextField()),
                (
                    "access",
                    models.CharField(
                        choices=[("open", "Open"), ("news", "News"), ("staff", "Staff")],
                        default="open",
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("folded", models.TextField(unique=True)),
                (
                    "alias",
                    models.CharField(
                        help_text="What is typed to talk on it, unless a member has their own.", max_length=30
                    ),
                ),
                ("purpose", models.TextField(default="")),
                (
                    "access",
                    models.CharField(
                        choices=[
                            ("main", "Main"),
                            ("staff", "Staff"),
                            ("public", "Public"),
                            ("invitation", "Invitation"),
                        ],
                        default="public",
                        max_length=10,
                    ),
                ),
                (
                    "owner",
                    models.BigIntegerField(db_index=True, help_text="Null if only staff run it.", null=True),
                ),
                ("account", models.BigIntegerField(help_text="Its owner's.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SentLetter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sender", models.BigIntegerField(db_index=True)),
                ("addressed", models.TextField()),
                ("subject", models.CharField(max_length=90)),
                ("body", models.TextField()),
                ("sent", models.FloatField(help_text="Unix time.")),
            ],
        ),
        migrations.AddField(
            model_name="letter",
            name="number",
            field=models.PositiveIntegerField(
                default=0, help_text="What its recipient calls it. It is never reused."
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="recipients",
            field=models.JSONField(default=list, help_text="Everyone it went to."),
        ),
        migrations.AddField(
            model_name="post",
            name="edited",
            field=models.FloatField(help_text="Unix time.", null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="parent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="replies",
                to="world.post",
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="alias",
            field=models.CharField(default="", max_length=30),
        ),
        migrations.AddField(
            model_name="profile",
            name="alias_folded",
            field=models.TextField(db_index=True, default=""),
        ),
        migrations.AddField(
            model_name="profile",
            name="away",
            field=models.TextField(
                help_text="What they left on going afk; null while they are not.", null=True
            ),
        ),
        migrations.AddField(
            model_name="profile",
            name="doing",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="profile",
            name="hears_watch",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="profile",
            name="is_unwatched",
            field=models.BooleanField(default=False, help_text="Nobody is told when they come and go."),
        ),
        migrations.AddField(
            model_name="profile",
            name="last_letter",
            field=models.PositiveIntegerField(default=0, help_text="The number of the latest that they got."),
        ),
        migrations.AddField(
            model_name="profile",
            name="looking",
            field=models.TextField(
                help_text="The scene that they are looking for; null while they are not.", null=True
            ),
        ),
        migrations.AddField(
            model_name="request",
            name="assignee",
            field=models.BigIntegerField(help_text="The staff character who has it in hand.", null=True),
        ),
        migrations.AddField(
            model_name="request",
            name="assignee_name",
            field=models.CharField(default="", max_length=60),
        ),
        migrations.AddField(
            model_name="requestnote",
            name="is_private",
            field=models.BooleanField(
                default=False, help_text="It is for staff, and not the request's author."
            ),
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField()),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="world.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PageCopy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("owner", models.BigIntegerField()),
                ("sender", models.BigIntegerField()),
                ("sender_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField(help_text="Its sender's.")),
                ("recipients", models.JSONField()),
                ("addressed", models.TextField(help_text="Their names.")),
                ("text", models.TextField()),
                ("sent", models.FloatField(db_index=True)),
                (
                    "is_waiting",
                    models.BooleanField(
                        default=False, help_text="Its owner was away, and has not been shown it."
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["owner", "id"], name="pages_of_owner")],
            },
        ),
        migrations.CreateModel(
            name="Relationship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("text", models.TextField()),
                (
                    "other",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="world.profile",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relationships",
                        to="world.profile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChannelLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=60)),
                ("account", models.BigIntegerField(db_index=True)),
                ("text", models.TextField()),
                ("said", models.FloatField(db_index=True)),
                (
                    "channel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="world.channel",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["channel", "id"], name="channel_lines")],
            },
        ),
        migrations.CreateModel(
            name="ChannelMember",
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
                        choices=[
                            ("on", "On"),
                            ("off", "Off"),
                            ("invited", "Invited"),
                            ("removed", "Removed"),
                        ],
                        default="on",
                        max_length=10,
                    ),
                ),
                ("alias", models.CharField(default="", max_length=30)),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="world.channel",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("channel", "character"), name="one_channel_member")
                ],
            },
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "watched",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watchers",
                        to="world.profile",
                    ),
                ),
                (
                    "watcher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watches",
                        to="world.profile",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("watcher", "watched"), name="one_friend")],
            },
        ),
    ]
