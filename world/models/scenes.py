"""What is said and done in rooms."""

from django.db import models
from django.db.models import Q


class Utterance(models.Model):
    """A line of a scene. A narration, pose or emit is also a claim that its witnesses may challenge."""

    class Claim(models.TextChoices):
        NONE = ""
        OPEN = "open"
        CONTESTED = "contested"

    room = models.BigIntegerField()
    room_name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10)
    author = models.BigIntegerField(null=True)
    author_name = models.CharField(max_length=60, default="")
    account = models.BigIntegerField(null=True)
    text = models.TextField()
    said = models.FloatField(help_text="Unix time.")
    witnesses = models.JSONField(default=list)

    log = models.ForeignKey("SceneLog", models.CASCADE, null=True, related_name="lines")

    claim = models.CharField(max_length=10, choices=Claim, default=Claim.NONE)
    closes = models.FloatField(null=True, help_text="Real time at which objections end; null while paused.")
    left = models.FloatField(default=0, help_text="Seconds of the window that remain, while it is paused.")
    conflict = models.BigIntegerField(null=True)
    changes = models.ForeignKey("Fact", models.PROTECT, null=True, related_name="+", db_index=False)
    cited = models.ForeignKey("Fact", models.PROTECT, null=True, related_name="+", db_index=False)
    shielded = models.BooleanField(
        default=False, help_text="Its author's block kept a witness from objecting."
    )

    class Meta:
        indexes = [
            models.Index(fields=["room", "id"], name="utterance_in_room"),
            models.Index(fields=["author", "claim"], name="utterance_claims"),
            models.Index(fields=["closes"], condition=Q(closes__isnull=False), name="utterance_closing"),
        ]


class SceneLog(models.Model):
    room = models.BigIntegerField()
    room_name = models.CharField(max_length=80)
    title = models.CharField(max_length=80)
    started = models.FloatField(help_text="Unix time.")
    is_running = models.BooleanField(default=True, db_index=True)
    is_published = models.BooleanField(default=False, db_index=True)


class LogPlayer(models.Model):
    """Someone who appears in a log, and so has a say in publishing it."""

    log = models.ForeignKey(SceneLog, models.CASCADE, related_name="players")
    character = models.BigIntegerField(db_index=True)
    account = models.BigIntegerField(db_index=True, help_text="It keeps the say if the character is deleted.")
    name = models.CharField(max_length=60)
    agrees = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["log", "character"], name="one_say")]
