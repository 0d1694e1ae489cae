"""What builders add to Evennia's rooms."""

from typing import Any

from django.db import models


class Partner(models.Model):
    """A sparring partner or an opponent.

    A sparring partner has no sheet of its own: each bout makes one from its template. An opponent has a `SheetRow`,
    whose `character` is this row's id negated.
    """

    room = models.BigIntegerField(db_index=True, help_text="Where it is now.")
    name = models.CharField(max_length=60)
    template = models.CharField(max_length=40)
    description = models.TextField(default="")
    claim = models.TextField(default="")
    home = models.BigIntegerField(default=0, db_index=True, help_text="Where it was placed.")
    is_opponent = models.BooleanField(default=False)
    orders = models.CharField(max_length=10, default="", help_text="All, none or a number. Empty is all.")
    patrol = models.JSONField(default=list, help_text="The ids of the rooms that it walks through, in order.")
    patrol_every = models.BigIntegerField(default=0, help_text="Game seconds in each room.")
    patrol_by = models.BigIntegerField(null=True, help_text="The account that set it. A world file has none.")
    patrol_step = models.PositiveIntegerField(default=0, help_text="How far along its round it is.")
    patrol_due = models.FloatField(null=True, db_index=True, help_text="Game time at which it moves on.")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.home = self.home or self.room
        super().save(*args, **kwargs)


class StoredTemplate(models.Model):
    """A sheet template from a world file. It replaces a built-in one of the same name."""

    ruleset = models.CharField(max_length=30)
    name = models.CharField(max_length=40)
    blurb = models.TextField()
    values = models.JSONField(
        help_text="Pairs of field and value, since PostgreSQL reorders an object's keys."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "name"], name="one_template")]


class Trigger(models.Model):
    """Its history is in the audit log. A removed one keeps its row, so that its number is not used again."""

    room = models.BigIntegerField()
    number = models.PositiveIntegerField()
    source = models.TextField()
    author = models.BigIntegerField(null=True)
    author_name = models.CharField(max_length=60)
    is_on = models.BooleanField(default=True)
    is_removed = models.BooleanField(default=False)
    due = models.FloatField(null=True, db_index=True, help_text="Game time at which `on every` next fires.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_trigger_number")]


class Flag(models.Model):
    """A flag or a counter. A zone's is the world's, with the zone's name in front of its own."""

    room = models.BigIntegerField(help_text="Its room; 0 for the world; or a character's id, made negative.")
    name = models.CharField(max_length=60)
    value = models.BigIntegerField()
    until = models.FloatField(null=True, help_text="Game time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "name"], name="one_flag")]


class Delay(models.Model):
    """An effect that a trigger has put off."""

    trigger = models.ForeignKey(Trigger, models.CASCADE)
    effect = models.TextField()
    occasion = models.TextField()
    depth = models.PositiveIntegerField(help_text="How long the chain that led to it is.")
    due = models.FloatField(db_index=True, help_text="Game time.")


class Firing(models.Model):
    """What an event has set off and is not done yet. It is stored with the event's action, so a crash cannot drop it."""

    room = models.BigIntegerField()
    occasion = models.TextField()
    triggers = models.JSONField(help_text="The ids of the triggers that awaited it.")
    luck = models.FloatField(help_text="Decides each `chance`, so that asking again gives the same answer.")
    depth = models.PositiveIntegerField(help_text="How long the chain that led to it is.")
    steps = models.JSONField(
        null=True,
        help_text="The effects that are left, each with its trigger's id. Null until the first is done.",
    )
    done = models.PositiveIntegerField(default=0, help_text="How many effects have been done.")
    tries = models.PositiveIntegerField(default=0, help_text="How often the ticker has taken it up.")


class RoomReview(models.Model):
    """A room from before 0.3.0, whose builders have yet to be told which of its verbs and exits the game takes first."""

    room = models.BigIntegerField(primary_key=True)
