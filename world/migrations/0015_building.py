from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0014_help_pages"),
    ]

    operations = [
        migrations.CreateModel(
            name="Detail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("room", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=60)),
                ("aliases", models.JSONField(default=list)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="ImportedPart",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A hash of which part it is.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("value", models.CharField(help_text="A hash of what the file said.", max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="ImportRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                ("prune", models.BooleanField()),
                ("expires", models.FloatField(help_text="Unix time after which nobody is waiting for it.")),
                ("answer", models.TextField(default="")),
                ("is_refused", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="KeptRoom",
            fields=[
                ("room", models.BigIntegerField(primary_key=True, serialize=False)),
                ("keeper", models.BigIntegerField(db_index=True)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "guests",
                    models.JSONField(
                        default=list, help_text="The characters who may enter while it is closed."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ZonedRoom",
            fields=[
                ("room", models.BigIntegerField(primary_key=True, serialize=False)),
                ("zone", models.CharField(max_length=20)),
            ],
        ),
        migrations.AddField(
            model_name="trigger",
            name="due",
            field=models.FloatField(
                db_index=True, help_text="Game time at which `on every` next fires.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="flag",
            name="room",
            field=models.BigIntegerField(
                help_text="Its room; 0 for the world; or a character's id, made negative."
            ),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("folded", models.TextField()),
                ("description", models.TextField(default="")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "folded"), name="one_token")],
            },
        ),
    ]
