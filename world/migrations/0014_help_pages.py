from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0013_moderation"),
    ]

    operations = [
        migrations.CreateModel(
            name="HelpPage",
            fields=[
                ("topic", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("text", models.TextField()),
            ],
        ),
    ]
