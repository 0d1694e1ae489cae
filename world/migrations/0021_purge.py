from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0020_fact_author"),
    ]

    operations = [
        migrations.CreateModel(
            name="Purge",
            fields=[
                ("account", models.BigIntegerField(primary_key=True, serialize=False)),
                ("staff", models.BigIntegerField()),
                ("staff_name", models.CharField(max_length=60)),
                ("staff_account", models.BigIntegerField(null=True)),
                ("reason", models.TextField()),
                (
                    "cleared_to",
                    models.BigIntegerField(default=0, help_text="The last conflict that has been cleared."),
                ),
            ],
        ),
    ]
