"""The index of the ledger."""

from django.db import models

from world.models.ledger import Fact


class FactKey(models.Model):
    """The start of a word in a fact. Searches walk this index, so they do not slow as the ledger grows."""

    pk = models.CompositePrimaryKey("key", "fact")
    key = models.CharField(max_length=5)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="keys", db_index=False)
