"""What builders add to Evennia's rooms."""

from django.db import models


class Partner(models.Model):
    """A sparring partner. It has no sheet of its own: each bout makes one from its template."""

    room = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=60)
    template = models.CharField(max_length=40)
    description = models.TextField(default="")
    claim = models.TextField(default="")


class StoredTemplate(models.Model):
    """A sheet template from a world file. It replaces a built-in one of the same name."""

    ruleset = models.CharField(max_length=30)
    name = models.CharField(max_length=40)
    blurb = models.TextField()
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "name"], name="one_template")]
