"""Letters, as their recipients and senders keep them."""

from django.db import models


class Letter(models.Model):
    """One recipient's copy."""

    recipient = models.BigIntegerField(db_index=True)
    sender = models.BigIntegerField()
    sender_name = models.CharField(max_length=60)
    account = models.BigIntegerField(default=0, help_text="Its sender's.")
    addressed = models.TextField(help_text="The names of everyone it went to.")
    subject = models.CharField(max_length=90)
    body = models.TextField()
    sent = models.FloatField(help_text="Unix time.")
    is_read = models.BooleanField(default=False)
    number = models.PositiveIntegerField(
        default=0, help_text="What its recipient calls it. It is never reused."
    )
    recipients = models.JSONField(default=list, help_text="Everyone it went to.")


class SentLetter(models.Model):
    """The sender's copy."""

    sender = models.BigIntegerField(db_index=True)
    addressed = models.TextField()
    subject = models.CharField(max_length=90)
    body = models.TextField()
    sent = models.FloatField(help_text="Unix time.")
