"""The index of the ledger. `game.record.searching` says what it holds.

Its lists are in the table `world_factindex`, which has no model, since it differs between the kinds of database.
"""

from django.db import models

from world.models.ledger import Fact


class FactEntry(models.Model):
    """A fact, in the form that searches are checked against."""

    fact = models.OneToOneField(Fact, models.CASCADE, primary_key=True, related_name="entry")
    rank = models.BigIntegerField()
    terms = models.TextField()


class IndexVersion(models.Model):
    """The one row that says which terms the entries hold, and which keys the lists."""

    version = models.CharField(max_length=60, default="")
    stale_below = models.BigIntegerField(
        default=0, help_text="Facts with a lower id are yet to be indexed in that way."
    )
    keys_version = models.IntegerField(default=0)
