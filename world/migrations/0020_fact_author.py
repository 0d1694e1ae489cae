from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0019_login_age"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["author", "id"], name="fact_author"),
        ),
    ]
