"""The search index. `game.record.searching` says what it holds.

Its lists are in the table `world_factindex`, which has no model, since it differs between the kinds of database.
"""

from django.db import models

from world.models.ledger import Fact


class FactEntry(models.Model):
    """A fact, in the form that searches are checked against."""

    fact = models.OneToOneField(Fact, models.CASCADE, primary_key=True, related_name="entry")
    rank = models.BigIntegerField()
    terms = models.TextField()


class DocumentEntry(models.Model):
    """The different words of a plot, a scene, a log or a subject's page, each after a space."""

    rank = models.BigIntegerField(
        primary_key=True, help_text="Its kind's shelf and then its id, in one number."
    )
    words = models.TextField()


class IndexVersion(models.Model):
    """The one row that says which terms the index holds."""

    version = models.CharField(max_length=60)
    stale_below = models.BigIntegerField(help_text="Facts with a lower id are yet to be indexed in that way.")
