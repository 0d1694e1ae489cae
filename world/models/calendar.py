"""The calendar of events, and the time zones in which players read it. Times are Unix time."""

import uuid

from django.db import models


class AccountZone(models.Model):
    account = models.BigIntegerField(primary_key=True)
    name = models.CharField(max_length=60, help_text="As the IANA database has it, such as Europe/Paris.")


class CalendarEvent(models.Model):
    """Something planned for a real date and time."""

    uid = models.UUIDField(default=uuid.uuid4, help_text="What calendar programs know it by.")
    title = models.CharField(max_length=80)
    description = models.TextField(default="")
    starts = models.FloatField()
    ends = models.FloatField(db_index=True)
    host = models.BigIntegerField()
    host_name = models.CharField(max_length=60)
    account = models.BigIntegerField(db_index=True, help_text="Its host's.")
    is_called_off = models.BooleanField(default=False)
    posted = models.FloatField()
    changed = models.FloatField()
    revision = models.PositiveIntegerField(default=0)
    reminder_due = models.FloatField(null=True, db_index=True)


class SignUp(models.Model):
    event = models.ForeignKey(CalendarEvent, models.CASCADE, related_name="signups")
    character = models.BigIntegerField(db_index=True)
    account = models.BigIntegerField()
    name = models.CharField(max_length=60)
    comment = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "character"], name="one_signup")]
