from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0024_fill_senders"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="answer",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="receipt",
            name="is_done",
            field=models.BooleanField(
                default=True, help_text="False for a command that has only begun to save."
            ),
        ),
    ]
