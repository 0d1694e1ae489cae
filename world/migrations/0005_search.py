import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0004_record"),
    ]

    operations = [
        migrations.DeleteModel(name="FactKey"),
        migrations.CreateModel(
            name="FactKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "fact", "key", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "fact",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="world.fact",
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="Its entry's, so that each list is stored in order."
                    ),
                ),
            ],
            options={"indexes": [models.Index(fields=["key", "rank"], name="fact_key_by_rank")]},
        ),
        migrations.CreateModel(
            name="FactEntry",
            fields=[
                (
                    "fact",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="entry",
                        serialize=False,
                        to="world.fact",
                    ),
                ),
                ("rank", models.BigIntegerField()),
                ("terms", models.TextField()),
            ],
        ),
    ]
