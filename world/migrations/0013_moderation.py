import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0012_boards_and_letters"),
    ]

    operations = [
        migrations.CreateModel(
            name="AddressBan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("network", models.CharField(help_text="In CIDR notation.", max_length=50, unique=True)),
                (
                    "name",
                    models.CharField(
                        default="", help_text="Whose it was, if it was banned by name.", max_length=60
                    ),
                ),
                ("reason", models.TextField()),
                ("until", models.FloatField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "profile",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="application",
                        serialize=False,
                        to="world.profile",
                    ),
                ),
                ("made", models.FloatField()),
                (
                    "submitted",
                    models.FloatField(help_text="Since when it has been staff's turn; else null.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ApplicationComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author_name", models.CharField(max_length=60)),
                ("text", models.TextField()),
                ("written", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=20, unique=True)),
                ("note", models.TextField(default="")),
                ("made_by", models.CharField(max_length=60)),
                ("until", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("reason", models.TextField()),
                ("until", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("address", models.CharField(db_index=True, max_length=45)),
                ("at", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="WebhookPost",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("source", models.BigIntegerField(help_text="The id of its fact, event or post.", null=True)),
                (
                    "text",
                    models.TextField(default="", help_text="An announcement, which is stored nowhere else."),
                ),
                ("made", models.FloatField()),
            ],
        ),
        migrations.AddField(
            model_name="ban",
            name="until",
            field=models.FloatField(db_index=True, help_text="Unix time; null if it has no end.", null=True),
        ),
        migrations.AddField(
            model_name="conflictrow",
            name="is_withheld",
            field=models.BooleanField(default=False, help_text="The web site shows none of its words."),
        ),
        migrations.AddField(
            model_name="fact",
            name="withheld",
            field=models.TextField(
                help_text="What it read before it was voided, for staff; empty once that is erased.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(
                condition=models.Q(("withheld", None), models.Q(("voided", ""), _negated=True)),
                fields=["id"],
                name="fact_to_withhold",
            ),
        ),
        migrations.AddField(
            model_name="applicationcomment",
            name="application",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="world.application"
            ),
        ),
        migrations.AddConstraint(
            model_name="visit",
            constraint=models.UniqueConstraint(fields=("account", "address"), name="one_visit"),
        ),
    ]
