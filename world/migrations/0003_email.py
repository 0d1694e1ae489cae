from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0002_scenes"),
    ]

    operations = [
        migrations.CreateModel(
            name="EmailAccount",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("address", models.CharField(max_length=254)),
                (
                    "muted",
                    models.JSONField(default=list, help_text="The reasons for which they want no email."),
                ),
                (
                    "quiet_until",
                    models.FloatField(default=0, help_text="They have been told, and have not been back."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EmailConfirmation",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("address", models.CharField(max_length=254)),
                ("nonce", models.CharField(max_length=32)),
                ("expires", models.FloatField(help_text="Null until it has been sent.", null=True)),
                ("guesses", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="EmailTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("limit", models.CharField(max_length=20)),
                (
                    "key",
                    models.CharField(
                        db_index=True, help_text="A keyed hash of whom it is counted for.", max_length=64
                    ),
                ),
                ("at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="EmailWant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField(db_index=True)),
                ("character", models.BigIntegerField()),
                ("why", models.CharField(max_length=10)),
                ("scene", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="OutgoingEmail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.BigIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("address", models.CharField(max_length=254)),
                ("character", models.BigIntegerField()),
                ("due", models.FloatField(db_index=True)),
                ("tries", models.IntegerField(default=0)),
                (
                    "deferrals",
                    models.IntegerField(
                        default=0, help_text="The tries at which the server answered 'later'."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("account", "kind", "address"), name="one_email")
                ],
            },
        ),
    ]
