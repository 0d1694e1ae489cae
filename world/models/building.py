"""Details, zones, rooms that players keep, tokens, and what world files have brought in."""

from django.db import models


class Detail(models.Model):
    """Something in a room that can be looked at."""

    room = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=60)
    aliases = models.JSONField(default=list)
    text = models.TextField()


class ZonedRoom(models.Model):
    room = models.BigIntegerField(primary_key=True)
    zone = models.CharField(max_length=20)


class KeptRoom(models.Model):
    """A room that staff have handed to a player."""

    room = models.BigIntegerField(primary_key=True)
    keeper = models.BigIntegerField(db_index=True)
    is_closed = models.BooleanField(default=False)
    guests = models.JSONField(default=list, help_text="The characters who may enter while it is closed.")


class Token(models.Model):
    """A key or a clue that a character holds."""

    character = models.BigIntegerField()
    name = models.CharField(max_length=60)
    folded = models.TextField()
    description = models.TextField(default="")
    given_by = models.BigIntegerField(null=True, help_text="The account that handed it over, if one did.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "folded"], name="one_token")]


class ImportedPart(models.Model):
    """One part of the world, as a file last gave it. It tells what has been changed in play since."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A hash of which part it is.")
    value = models.CharField(max_length=64, help_text="A hash of what the file said.")


class ImportRequest(models.Model):
    """A world file that `sayso world import` has handed to the running game."""

    UNANSWERED = ("", "Begun.", "Begun again.")
    """What `answer` holds until there is one, by how many times the game has begun the import."""

    data = models.BinaryField()
    prune = models.BooleanField()
    expires = models.FloatField(help_text="Unix time after which nobody is waiting for it.")
    answer = models.TextField(default="")
    is_refused = models.BooleanField(default=False)
