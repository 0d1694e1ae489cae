import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField(help_text="Unix time.")),
                ("who", models.CharField(max_length=60)),
                ("action", models.CharField(db_index=True, max_length=30)),
                ("subject", models.CharField(max_length=120)),
                ("detail", models.TextField()),
                ("words", models.TextField(help_text="All of the above, folded for searching.")),
            ],
        ),
        migrations.CreateModel(
            name="Ban",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("reason", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="ClockRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("real", models.FloatField()),
                ("game", models.FloatField()),
                ("speed", models.FloatField()),
                (
                    "seen",
                    models.FloatField(help_text="Unix time at which the server was last known to be up."),
                ),
                ("downtime", models.FloatField(default=0)),
                ("struck", models.FloatField(help_text="Game time up to which hours have been announced.")),
            ],
        ),
        migrations.CreateModel(
            name="DeletedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField(db_index=True)),
                ("text", models.CharField(max_length=60)),
                ("folded", models.TextField(db_index=True)),
                ("skeleton", models.TextField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recipient", models.BigIntegerField(db_index=True)),
                ("sender", models.BigIntegerField()),
                ("sender_name", models.CharField(max_length=60)),
                ("addressed", models.TextField(help_text="The names of everyone it went to.")),
                ("subject", models.CharField(max_length=90)),
                ("body", models.TextField()),
                ("sent", models.FloatField(help_text="Unix time.")),
                ("is_read", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                ("screen", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Partner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=60)),
                ("template", models.CharField(max_length=40)),
                ("description", models.TextField(default="")),
                ("claim", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(db_index=True, max_length=30)),
                ("account", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=60)),
                ("subject", models.CharField(max_length=80)),
                ("body", models.TextField()),
                ("posted", models.FloatField(help_text="Unix time.")),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("character", models.BigIntegerField(primary_key=True, serialize=False)),
                ("account", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=60)),
                ("last_ruleset", models.CharField(default="", max_length=30)),
                ("last_seen", models.FloatField(help_text="Unix time.", null=True)),
                ("description", models.TextField(default="")),
                ("on_channel", models.BooleanField(default=True)),
                ("details", models.JSONField(default=dict, help_text="What `finger` shows, field by field.")),
            ],
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                ("account", models.BigIntegerField(db_index=True)),
                ("author_name", models.CharField(max_length=60)),
                ("subject", models.CharField(max_length=90)),
                (
                    "about",
                    models.BigIntegerField(
                        help_text="For a report: the account that it concerns.", null=True
                    ),
                ),
                ("attachment", models.TextField(default="", help_text="For a report: the recent scene.")),
                ("is_open", models.BooleanField(default=True)),
                ("news_for_staff", models.BooleanField(db_index=True, default=True)),
                ("news_for_author", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SceneLog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("room_name", models.CharField(max_length=80)),
                ("title", models.CharField(max_length=80)),
                ("started", models.FloatField(help_text="Unix time.")),
                ("is_running", models.BooleanField(db_index=True, default=True)),
                ("is_published", models.BooleanField(db_index=True, default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Tuned",
            fields=[
                ("name", models.CharField(max_length=60, primary_key=True, serialize=False)),
                ("value", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Blocked",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("other", models.BigIntegerField()),
                (
                    "name",
                    models.CharField(
                        help_text="The character by whose name the block was made.", max_length=60
                    ),
                ),
                ("made", models.FloatField(help_text="Unix time.")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("account", "name"), name="one_block")],
            },
        ),
        migrations.CreateModel(
            name="ConflictRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.CharField(max_length=30)),
                ("room", models.BigIntegerField()),
                ("room_name", models.CharField(max_length=80)),
                (
                    "document",
                    models.TextField(
                        help_text="Holds the secret seed. Never show it while the conflict is open."
                    ),
                ),
                (
                    "copies",
                    models.TextField(default="", help_text="The sheets that a sparring conflict plays on."),
                ),
                (
                    "due",
                    models.FloatField(
                        db_index=True, help_text="Real time at which it needs the ticker.", null=True
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
                ("sparring", models.BooleanField(default=False)),
                ("kind", models.CharField(default="", max_length=30)),
                ("outcome", models.CharField(default="", max_length=30)),
                ("winner", models.CharField(default="", max_length=10)),
                ("margin", models.CharField(default="", max_length=10)),
                ("opened", models.FloatField(help_text="Unix time.")),
                ("starter_account", models.BigIntegerField(null=True)),
                ("target_account", models.BigIntegerField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["starter_account", "target_account", "opened"], name="conflict_pair"
                    ),
                    models.Index(
                        condition=models.Q(("is_open", True)), fields=["room"], name="conflict_open_in_room"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("words", models.TextField(help_text="The text, folded for searching.")),
                ("author", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=60)),
                ("room_name", models.CharField(max_length=80)),
                ("made", models.FloatField(help_text="Game time.")),
                ("locked_until", models.FloatField(null=True)),
                (
                    "due",
                    models.FloatField(
                        db_index=True, help_text="The end of its lock, until that is announced.", null=True
                    ),
                ),
                (
                    "origin",
                    models.BigIntegerField(
                        db_index=True, help_text="The first fact of its history.", null=True
                    ),
                ),
                ("superseded", models.BooleanField(default=False)),
                ("voided", models.TextField(default="", help_text="Why staff struck it out.")),
                (
                    "changes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="successors",
                        to="world.fact",
                    ),
                ),
                (
                    "conflict",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="world.conflictrow",
                    ),
                ),
                (
                    "disputes",
                    models.ForeignKey(
                        help_text="The locked fact cited against it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="world.fact",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FactKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key", "fact", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.CharField(max_length=5)),
                (
                    "fact",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="world.fact",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("value", models.BigIntegerField()),
                ("until", models.FloatField(help_text="Game time.", null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("room", "name"), name="one_flag")],
            },
        ),
        migrations.CreateModel(
            name="PostRead",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "account", "post", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.BigIntegerField()),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reads", to="world.post"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Name",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=60)),
                ("folded", models.TextField(unique=True)),
                ("skeleton", models.TextField(db_index=True)),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="world.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RequestNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author_name", models.CharField(max_length=60)),
                ("text", models.TextField()),
                ("written", models.FloatField(help_text="Unix time.")),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="world.request"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SheetRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                ("ruleset", models.CharField(max_length=30)),
                (
                    "state",
                    models.CharField(
                        choices=[("draft", "Draft"), ("live", "Live"), ("retired", "Retired")], max_length=10
                    ),
                ),
                ("document", models.TextField()),
                (
                    "due",
                    models.FloatField(db_index=True, help_text="Game time of the next recovery.", null=True),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "retired"), _negated=True),
                        fields=("character", "ruleset", "state"),
                        name="one_sheet_in_play",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="world.sheetrow"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="world.sheetrow"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.CharField(max_length=30)),
                ("name", models.CharField(max_length=40)),
                ("blurb", models.TextField()),
                (
                    "values",
                    models.JSONField(
                        help_text="Pairs of field and value, since PostgreSQL reorders an object's keys."
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("ruleset", "name"), name="one_template")],
            },
        ),
        migrations.CreateModel(
            name="Trigger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("source", models.TextField()),
                ("author", models.BigIntegerField(null=True)),
                ("author_name", models.CharField(max_length=60)),
                ("is_on", models.BooleanField(default=True)),
                ("is_removed", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "number"), name="one_trigger_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Delay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("effect", models.TextField()),
                ("occasion", models.TextField()),
                ("depth", models.PositiveIntegerField(help_text="How long the chain that led to it is.")),
                ("due", models.FloatField(db_index=True, help_text="Game time.")),
                (
                    "trigger",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="world.trigger"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField(db_index=True)),
                (
                    "account",
                    models.BigIntegerField(
                        db_index=True, help_text="It keeps the say if the character is deleted."
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("agrees", models.BooleanField(default=False)),
                (
                    "log",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="world.scenelog",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("log", "character"), name="one_say")],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                ("is_open", models.BooleanField(default=True)),
                (
                    "conflict",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="world.conflictrow",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["character", "conflict"], name="seat_history")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_open", True)), fields=("character",), name="one_open_conflict"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Utterance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField()),
                ("room_name", models.CharField(max_length=80)),
                ("kind", models.CharField(max_length=10)),
                ("author", models.BigIntegerField(null=True)),
                ("author_name", models.CharField(default="", max_length=60)),
                ("account", models.BigIntegerField(null=True)),
                ("text", models.TextField()),
                ("said", models.FloatField(help_text="Unix time.")),
                ("witnesses", models.JSONField(default=list)),
                (
                    "claim",
                    models.CharField(
                        choices=[("", "None"), ("open", "Open"), ("contested", "Contested")],
                        default="",
                        max_length=10,
                    ),
                ),
                (
                    "closes",
                    models.FloatField(
                        help_text="Real time at which objections end; null while paused.", null=True
                    ),
                ),
                (
                    "left",
                    models.FloatField(
                        default=0, help_text="Seconds of the window that remain, while it is paused."
                    ),
                ),
                ("conflict", models.BigIntegerField(null=True)),
                (
                    "shielded",
                    models.BooleanField(
                        default=False, help_text="Its author's block kept a witness from objecting."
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
                    "log",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="world.scenelog",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["room", "id"], name="utterance_in_room"),
                    models.Index(fields=["author", "claim"], name="utterance_claims"),
                    models.Index(
                        condition=models.Q(("closes__isnull", False)),
                        fields=["closes"],
                        name="utterance_closing",
                    ),
                ],
            },
        ),
    ]
