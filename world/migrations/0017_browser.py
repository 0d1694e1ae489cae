from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0016_opponents"),
    ]

    operations = [
        migrations.CreateModel(
            name="BrowserLogin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("account", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.BigIntegerField()),
                ("key", models.CharField(max_length=64)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "key"), name="one_receipt")],
            },
        ),
    ]
