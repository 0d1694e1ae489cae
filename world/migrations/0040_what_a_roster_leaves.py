"""Note what each player of a roster character wrote, and which secrets were written in private."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0039_other_scripts"),
    ]

    operations = [
        migrations.AddField(
            model_name="formercharacter",
            name="account",
            field=models.BigIntegerField(
                db_index=True, default=0, help_text="The one that played them then."
            ),
        ),
        migrations.AddField(
            model_name="formercharacter",
            name="left",
            field=models.JSONField(
                default=dict, help_text="A hash of each part of the profile, as that player left it."
            ),
        ),
        migrations.AddField(
            model_name="secret",
            name="is_private",
            field=models.BooleanField(
                default=False, help_text="It was written as a secret in a private scene."
            ),
        ),
        migrations.AlterField(
            model_name="rosterentry",
            name="given_by",
            field=models.BigIntegerField(help_text="The account that made them.", null=True),
        ),
    ]
