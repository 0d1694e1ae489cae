"""One table for the emails and the webhook's posts that wait to be sent."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_posts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for post in apps.get_model("world", "WebhookPost").objects.order_by("id"):
        apps.get_model("world", "Outgoing").objects.create(
            sender="webhook",
            kind=post.kind,
            source=post.source or 0,
            text=post.text,
            made=post.made,
            due=post.made,
        )


class Migration(migrations.Migration):
    dependencies = [("world", "0031_fact_status_and_says")]

    operations = [
        migrations.RemoveConstraint("outgoingemail", "one_email"),
        migrations.RenameModel("OutgoingEmail", "Outgoing"),
        migrations.RenameField("outgoing", "character", "source"),
        migrations.AddField(
            "outgoing", "sender", models.CharField(max_length=10, default="email"), preserve_default=False
        ),
        migrations.AddField(
            "outgoing",
            "text",
            models.TextField(default="", help_text="An announcement, which is stored nowhere else."),
        ),
        migrations.AddField("outgoing", "made", models.FloatField(default=0)),
        migrations.AlterField("outgoing", "kind", models.CharField(max_length=12)),
        migrations.AlterField("outgoing", "address", models.CharField(max_length=254, default="")),
        migrations.AlterField(
            "outgoing",
            "source",
            models.BigIntegerField(default=0, help_text="The id of its character, fact, event or post."),
        ),
        migrations.AlterField(
            "outgoing",
            "account",
            models.BigIntegerField(default=0, help_text="Whom it is for, or 0 if it is for no one player."),
        ),
        migrations.AddConstraint(
            "outgoing",
            models.UniqueConstraint(
                fields=["account", "kind", "address"], condition=~models.Q(address=""), name="one_to_address"
            ),
        ),
        migrations.RunPython(move_posts),
        migrations.DeleteModel("WebhookPost"),
    ]
