"""The index of the ledger. `game.record.searching` says what it holds."""

from django.db import models

from world.models.ledger import Fact


class FactEntry(models.Model):
    """A fact, in the form that searches are checked against."""

    fact = models.OneToOneField(Fact, models.CASCADE, primary_key=True, related_name="entry")
    rank = models.BigIntegerField()
    terms = models.TextField()


class FactKey(models.Model):
    """A fact is listed under a key. Searches walk these lists, so they do not slow as the ledger grows."""

    pk = models.CompositePrimaryKey("fact", "key")
    key = models.CharField(max_length=64)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="keys", db_index=False)
    rank = models.BigIntegerField(default=0, help_text="Its entry's, so that each list is stored in order.")

    class Meta:
        indexes = (models.Index(fields=("key", "rank"), name="fact_key_by_rank"),)


class IndexVersion(models.Model):
    """The one row that says which terms the index holds."""

    version = models.CharField(max_length=60)
    stale_below = models.BigIntegerField(help_text="Facts with a lower id are yet to be indexed in that way.")
