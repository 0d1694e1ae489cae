import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0017_browser"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "profile",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="portrait",
                        serialize=False,
                        to="world.profile",
                    ),
                ),
                ("image", models.BinaryField(help_text="WebP, as the game encoded it.")),
                (
                    "digest",
                    models.CharField(
                        help_text="Tells a browser whether its copy is the current one.", max_length=16
                    ),
                ),
            ],
        ),
    ]
