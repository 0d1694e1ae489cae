"""Pages between characters. Times are Unix time."""

from django.db import models


class PageCopy(models.Model):
    """A page, as one of those who sent or got it has it."""

    owner = models.BigIntegerField()
    sender = models.BigIntegerField()
    sender_name = models.CharField(max_length=60)
    account = models.BigIntegerField(help_text="Its sender's.")
    recipients = models.JSONField()
    addressed = models.TextField(help_text="Their names.")
    conversation = models.TextField(
        default="", help_text="Everyone on it but its owner, in order, as ',3,7,'."
    )
    text = models.TextField()
    sent = models.FloatField(db_index=True)
    is_waiting = models.BooleanField(
        default=False, help_text="Its owner was away, and has not been shown it."
    )

    class Meta:
        indexes = [
            models.Index(fields=["owner", "id"], name="pages_of_owner"),
            models.Index(fields=["owner", "account", "id"], name="pages_from_account"),
            models.Index(fields=["owner", "conversation", "id"], name="pages_in_conversation"),
        ]
