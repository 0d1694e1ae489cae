"""What waits to be sent out of the game. Times are Unix time."""

from django.db import models


class Outgoing(models.Model):
    """An email or a post. It is worded as it leaves, so no link is stored and nothing that was removed is sent."""

    sender = models.CharField(max_length=10)
    kind = models.CharField(max_length=12)
    source = models.BigIntegerField(default=0, help_text="The id of its character, fact, event or post.")
    account = models.BigIntegerField(default=0, help_text="Whom it is for, or 0 if it is for no one player.")
    address = models.CharField(max_length=254, default="")
    text = models.TextField(default="", help_text="An announcement, which is stored nowhere else.")
    made = models.FloatField(default=0)
    due = models.FloatField(db_index=True)
    tries = models.IntegerField(default=0)
    deferrals = models.IntegerField(default=0, help_text="The tries at which the server answered 'later'.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["account", "kind", "address"], condition=~models.Q(address=""), name="one_to_address"
            )
        ]
