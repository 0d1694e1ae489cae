"""What facts are about."""

from typing import Any

from django.db import models

from game.record import subjects
from world.models.ledger import Fact
from world.models.play import ConflictRow


class Subject(models.Model):
    """A character, an NPC, a room, or anything that a player has added. It outlives what it stands for."""

    class Kind(models.TextChoices):
        ADDED = ""
        CHARACTER = "character", "character"
        NPC = "npc", "NPC"
        ROOM = "room", "room"
        GROUP = "group", "group"

    name = models.CharField(max_length=80)
    filed = models.TextField(default="", help_text="Its name without case, accents or a leading article.")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ADDED)
    source = models.BigIntegerField(
        null=True, help_text="The id of its character, NPC, room or group, while that exists."
    )
    account = models.BigIntegerField(null=True, help_text="The one that it belongs to, or that added it.")
    added_by = models.CharField(max_length=60, default="")
    added = models.FloatField(null=True, help_text="Unix time at which a player added it.")
    is_hidden = models.BooleanField(
        default=False,
        help_text="Its NPC or room has not been used in public. A room on the map is shown anyway.",
    )
    is_protected = models.BooleanField(default=False, help_text="Only staff can change its page.")
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="merged")

    class Meta:
        indexes = [models.Index(fields=["merged_into", "filed", "id"], name="subject_filed")]
        constraints = [models.UniqueConstraint(fields=["kind", "source"], name="one_subject")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.filed = subjects.filed(self.name)
        super().save(*args, **kwargs)

    @property
    def is_person(self) -> bool:
        return self.kind in (self.Kind.CHARACTER, self.Kind.NPC)


class SubjectName(models.Model):
    """A subject's name, or one of its aliases."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="names")
    text = models.CharField(max_length=80)
    key = models.TextField(db_index=True, help_text="The form in which it is looked for in a text.")
    head = models.TextField(db_index=True, default="", help_text="The longest word of its key.")
    folded = models.TextField(db_index=True, default="")
    skeleton = models.TextField(db_index=True, default="")
    is_personal = models.BooleanField(default=False, help_text="A character or an NPC has borne it.")
    account = models.BigIntegerField(null=True, db_index=True, help_text="The one that added it, if any did.")


class Mention(models.Model):
    """A fact is about a subject."""

    class State(models.IntegerChoices):
        STANDS = 0
        LOCKED = 1
        DISPUTED = 2
        CHANGED = 3
        REMOVED = 4

    pk = models.CompositePrimaryKey("subject", "fact")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="mentions", db_index=False)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="mentions")
    state = models.SmallIntegerField(
        choices=State, default=State.STANDS, help_text="The fact's, copied so that one index finds each kind."
    )

    class Meta:
        indexes = [models.Index(fields=["subject", "state", "fact"], name="mention_state")]


class Appearance(models.Model):
    """A closed conflict is on a subject's timeline."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="appearances", db_index=False)
    conflict = models.ForeignKey(ConflictRow, models.CASCADE, related_name="+")
    after = models.BigIntegerField(
        help_text="The latest fact when it closed, which places it among the facts."
    )
    closed = models.FloatField(null=True, help_text="Game time; null if that was not kept.")

    class Meta:
        indexes = [models.Index(fields=["subject", "after", "conflict"], name="appearance_order")]
        constraints = [models.UniqueConstraint(fields=["subject", "conflict"], name="one_appearance")]


class SubjectSweep(models.Model):
    """A subject has gained or lost a name, and older facts and conflicts are still being checked for it."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="sweeps")
    text = models.CharField(max_length=80)
    of_conflicts = models.BooleanField(default=False)
    before = models.BigIntegerField(null=True, help_text="Where the next batch starts.")


class SubjectWatch(models.Model):
    """A character is told of new facts about a subject."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="watches")
    character = models.BigIntegerField()
    missed = models.IntegerField(default=0, help_text="How many were written while they were away.")
    latest = models.JSONField(default=list, help_text="The last few of those.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "subject"], name="one_subject_watch")]
