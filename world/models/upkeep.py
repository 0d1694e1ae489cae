"""The clock, the tuned settings and the record of what staff did."""

from django.db import models


class ClockRow(models.Model):
    """The one row that anchors game time to real time."""

    real = models.FloatField()
    game = models.FloatField()
    speed = models.FloatField()
    seen = models.FloatField(help_text="Unix time at which the server was last known to be up.")
    downtime = models.FloatField(default=0)
    struck = models.FloatField(help_text="Game time up to which hours have been announced.")


class Tuned(models.Model):
    name = models.CharField(max_length=60, primary_key=True)
    value = models.JSONField()


class AuditEntry(models.Model):
    at = models.FloatField(help_text="Unix time.")
    who = models.CharField(max_length=60)
    action = models.CharField(max_length=30, db_index=True)
    subject = models.CharField(max_length=120)
    detail = models.TextField()
    words = models.TextField(help_text="All of the above, folded for searching.")
