from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0018_portraits"),
    ]

    operations = [
        migrations.AddField(
            model_name="browserlogin",
            name="made",
            field=models.FloatField(db_index=True, default=0, help_text="Unix time."),
        ),
    ]
