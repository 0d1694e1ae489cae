"""Players' email addresses, and what waits to be sent to them. Times are Unix time."""

from django.db import models


class EmailAccount(models.Model):
    """A confirmed address, and what its owner wants of it."""

    account = models.BigIntegerField(primary_key=True)
    address = models.CharField(max_length=254)
    muted = models.JSONField(default=list, help_text="The reasons for which they want no email.")
    quiet_until = models.FloatField(default=0, help_text="They have been told, and have not been back.")


class EmailConfirmation(models.Model):
    """An address that has been given and not yet confirmed."""

    account = models.BigIntegerField(primary_key=True)
    address = models.CharField(max_length=254)
    nonce = models.CharField(max_length=32)
    expires = models.FloatField(null=True, help_text="Null until it has been sent.")
    guesses = models.IntegerField(default=0)


class EmailWant(models.Model):
    """One line of the next email to someone who is away."""

    account = models.BigIntegerField(db_index=True)
    character = models.BigIntegerField()
    why = models.CharField(max_length=10)
    scene = models.BigIntegerField(null=True)


class OutgoingEmail(models.Model):
    """An email to send. It is worded as it leaves, so no link is stored and none grows old here."""

    account = models.BigIntegerField()
    kind = models.CharField(max_length=10)
    address = models.CharField(max_length=254)
    character = models.BigIntegerField()
    due = models.FloatField(db_index=True)
    tries = models.IntegerField(default=0)
    deferrals = models.IntegerField(default=0, help_text="The tries at which the server answered 'later'.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "kind", "address"], name="one_email")]


class EmailTally(models.Model):
    """One use of something that is limited by the day."""

    limit = models.CharField(max_length=20)
    key = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of whom it is counted for.")
    at = models.FloatField()
