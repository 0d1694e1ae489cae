"""Sheets and conflicts. Each is one typed JSON document, with columns for what is searched."""

from django.db import models
from django.db.models import Q


class SheetRow(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        LIVE = "live"
        RETIRED = "retired"

    character = models.BigIntegerField(db_index=True)
    ruleset = models.CharField(max_length=30)
    state = models.CharField(max_length=10, choices=State)
    document = models.TextField()
    due = models.FloatField(null=True, db_index=True, help_text="Game time of the next recovery.")
    has_had_last_words = models.BooleanField(db_default=False, default=False)
    is_successor_named = models.BooleanField(
        db_default=False, default=False, help_text="It is retired, and its successor has taken a new name."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "ruleset", "state"],
                condition=~Q(state="retired"),
                name="one_sheet_in_play",
            )
        ]


class Hold(models.Model):
    """An index, derived from the owner's document: this holder has something of this owner's."""

    owner = models.ForeignKey(SheetRow, models.CASCADE, related_name="+")
    holder = models.ForeignKey(SheetRow, models.CASCADE, related_name="+")


class ConflictRow(models.Model):
    ruleset = models.CharField(max_length=30)
    room = models.BigIntegerField()
    room_name = models.CharField(max_length=80)
    scene = models.BigIntegerField(null=True, help_text="Null for one in its room's standing scene.")
    waiting = models.JSONField(default=list, help_text="The characters that it waits for.")
    document = models.TextField(help_text="Holds the secret seed. Never show it while the conflict is open.")
    copies = models.TextField(default="", help_text="The sheets that a sparring conflict plays on.")
    due = models.FloatField(null=True, db_index=True, help_text="Real time at which it needs the ticker.")
    is_open = models.BooleanField(default=True)
    sparring = models.BooleanField(default=False)
    kind = models.CharField(max_length=30, default="")
    outcome = models.CharField(max_length=30, default="")
    winner = models.CharField(max_length=10, default="")
    margin = models.CharField(max_length=10, default="")
    opened = models.FloatField(help_text="Unix time.")
    starter_account = models.BigIntegerField(null=True)
    target_account = models.BigIntegerField(null=True)
    claim = models.BigIntegerField(null=True, help_text="The claim that it challenges.")
    is_withheld = models.BooleanField(default=False, help_text="The web site shows none of its words.")
    is_vetoed = models.BooleanField(db_default=False, default=False, help_text="One of its texts is vetoed.")
    is_private = models.BooleanField(
        default=False, help_text="It is for its players and its scene's members."
    )
    has_result = models.BooleanField(default=False, help_text="It was rolled for, or it wrote a fact.")
    after_line = models.BigIntegerField(default=0, help_text="Its scene's last line when it opened.")
    appeals = models.BigIntegerField(null=True, help_text="The fact that it denies.")

    class Meta:
        indexes = [
            models.Index(fields=["starter_account", "target_account", "opened"], name="conflict_pair"),
            models.Index(fields=["target_account"], name="conflict_target"),
            models.Index(fields=["id"], condition=Q(is_open=True), name="conflict_open"),
            models.Index(fields=["room"], condition=Q(is_open=True), name="conflict_open_in_room"),
            models.Index(fields=["scene"], condition=Q(is_open=True), name="conflict_open_in_scene"),
            models.Index(fields=["scene", "id"], condition=Q(scene__isnull=False), name="conflict_in_scene"),
            models.Index(fields=["claim"], condition=Q(claim__isnull=False), name="conflict_over_claim"),
            models.Index(fields=["appeals"], condition=Q(appeals__isnull=False), name="conflict_over_fact"),
        ]


class Seat(models.Model):
    """A character took part in a conflict. An opponent's id is negative, and it can be in several at once."""

    conflict = models.ForeignKey(ConflictRow, models.CASCADE, related_name="seats")
    character = models.BigIntegerField()
    is_open = models.BooleanField(default=True)
    place = models.BigIntegerField(default=0, help_text="A started scene's id, or a room's id negated.")

    class Meta:
        indexes = [
            models.Index(fields=["character", "conflict"], name="seat_history"),
            models.Index(fields=["conflict"], condition=Q(is_open=True), name="seat_open"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "place"],
                condition=Q(is_open=True, character__gt=0),
                name="one_conflict_a_scene",
            )
        ]
