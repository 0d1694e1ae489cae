"""Players' email addresses, and what they have yet to be told. Times are Unix time."""

from django.db import models


class EmailAccount(models.Model):
    """A confirmed address, and what its owner wants of it."""

    account = models.BigIntegerField(primary_key=True)
    address = models.CharField(max_length=254)
    muted = models.JSONField(default=list, help_text="The reasons for which they want no email.")
    wants_story = models.BooleanField(default=False, help_text="They have asked for each week's story.")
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


class EmailTally(models.Model):
    """One use of something that is limited by the day."""

    limit = models.CharField(max_length=20)
    key = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of whom it is counted for.")
    at = models.FloatField()
