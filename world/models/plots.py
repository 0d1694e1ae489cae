"""Plots, their steps and their prizes. Times are game time."""

from django.db import models
from django.db.models import Q

from world.models.groups import Group
from world.models.ledger import Fact


class Plot(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        ENDED = "ended"
        AVERTED = "averted"
        FAILED = "failed"
        DROPPED = "dropped"
        LAPSED = "lapsed"

    key = models.CharField(
        max_length=40,
        null=True,
        unique=True,
        help_text="For triggers and world files; it passes to a later run.",
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    ruleset = models.CharField(max_length=30)
    title = models.CharField(max_length=80)
    ending = models.TextField()
    averted = models.TextField(default="")
    beats = models.JSONField(default=list)
    prize = models.TextField(default="")
    steps = models.PositiveSmallIntegerField(default=6)
    pace = models.BigIntegerField(null=True, help_text="Seconds; null for plot.pace.")
    every = models.BigIntegerField(null=True)
    dice = models.PositiveSmallIntegerField(default=0)
    is_sealed = models.BooleanField(default=False)
    seal = models.TextField(default="", help_text="The salted text whose hash is its commitment.")
    follows = models.JSONField(
        default=dict, help_text="The key or id of the next plot, by how this one finishes."
    )
    changes = models.ForeignKey(Fact, models.PROTECT, null=True, related_name="+")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="plots")

    author = models.BigIntegerField(null=True, help_text="Null for a world file's.")
    author_name = models.CharField(max_length=60, default="")
    account = models.BigIntegerField(null=True, db_index=True)
    is_builders = models.BooleanField(
        default=False, help_text="It is part of the world, and no character owns it."
    )
    is_withheld = models.BooleanField(default=False, help_text="Its words were vetoed, or removed by staff.")

    at = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0)
    used = models.JSONField(default=list)
    clues = models.PositiveSmallIntegerField(
        default=0, help_text="How many of its beats have been told as clues."
    )
    started = models.FloatField(default=0)
    moved = models.FloatField(null=True)
    ticked = models.FloatField(default=0)
    finished = models.FloatField(null=True, db_index=True)
    winner = models.BigIntegerField(
        null=True, db_index=True, help_text="The character who brought it to its end."
    )
    due = models.FloatField(null=True, db_index=True, help_text="When the ticker next has work on it.")
    fact = models.ForeignKey(Fact, models.PROTECT, null=True, related_name="+", help_text="What it wrote.")
    proposal = models.BigIntegerField(null=True, help_text="The statement by which its words can be vetoed.")
    waits_for = models.BigIntegerField(
        null=True, db_index=True, help_text="The locked fact that its ending changes."
    )
    beaten_by = models.BigIntegerField(null=True, db_index=True, help_text="The rival plot that ended first.")

    class Meta:
        indexes = [
            models.Index(fields=["status", "id"], name="plot_status"),
            models.Index(fields=["author", "status"], name="plot_author"),
        ]

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_hidden(self) -> bool:
        """Whether it is sealed, and has not been played out."""
        return self.is_sealed and self.status not in (self.Status.ENDED, self.Status.AVERTED)


class PlotStep(models.Model):
    """Something that happened in a plot."""

    class Kind(models.TextChoices):
        PENDING = "pending"
        """A roll that is still to be made."""
        STEP = "step"
        LOSS = "loss"
        TICK = "tick"
        UNDONE = "undone"
        """A step whose fact was overturned or vetoed."""
        RESEALED = "resealed"

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="history", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    character = models.BigIntegerField(null=True, db_index=True)
    account = models.BigIntegerField(null=True)
    conflict = models.BigIntegerField(null=True, db_index=True)
    fact = models.ForeignKey(Fact, models.PROTECT, null=True, related_name="+")
    shift = models.SmallIntegerField(default=0, help_text="How far it moved the track.")
    at = models.PositiveSmallIntegerField(default=0, help_text="Where it left the track.")
    made = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["plot", "id"], name="step_in_plot"),
            models.Index(fields=["plot", "account", "id"], name="step_by_account"),
        ]


class PlotWatch(models.Model):
    pk = models.CompositePrimaryKey("plot", "character")
    plot = models.ForeignKey(Plot, models.CASCADE, related_name="watches", db_index=False)
    character = models.BigIntegerField(db_index=True)


class Title(models.Model):
    """A prize that a plot has given. It lasts while its fact stands."""

    prize = models.TextField()
    folded = models.TextField(help_text="Its name, by which it has one holder.")
    ruleset = models.CharField(max_length=30, default="")
    plot = models.ForeignKey(
        Plot, models.PROTECT, null=True, related_name="titles", help_text="Null for a world file's."
    )
    fact = models.OneToOneField(Fact, models.PROTECT, related_name="title")
    is_current = models.BooleanField(default=True, help_text="Its fact stands.")
    holder = models.BigIntegerField(null=True, db_index=True, help_text="Null while it is vacant.")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="titles")
    is_given = models.BooleanField(default=True, help_text="False until a group's leaders have given it.")
    was_taken = models.BooleanField(default=False, help_text="Another had it before.")
    is_due = models.BooleanField(default=False, help_text="Its holder's sheet has yet to follow a change.")

    class Meta:
        indexes = [
            models.Index(fields=["folded"], condition=Q(is_current=True), name="title_current"),
            models.Index(fields=["id"], condition=Q(is_due=True), name="title_due"),
        ]


class Invoked(models.Model):
    """A character has invoked a fact. The row goes again if the invocation does not count."""

    pk = models.CompositePrimaryKey("character", "fact")
    character = models.BigIntegerField()
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="+", db_index=False)
