"""The world's record."""

from django.db import models
from django.db.models import Q


class FactQuerySet(models.QuerySet["Fact"]):
    def standing(self) -> "FactQuerySet":
        return self.filter(status=Fact.Status.STANDS)


_Facts = models.Manager.from_queryset(FactQuerySet)


class _PublicFacts(_Facts["Fact"]):
    def get_queryset(self) -> FactQuerySet:
        return super().get_queryset().filter(is_secret=False)


class Fact(models.Model):
    """`Fact.objects` leaves out secrets, so that a query cannot show one by oversight."""

    class Status(models.TextChoices):
        STANDS = "stands"
        CHANGED = "changed"
        """A later fact has taken its place."""
        HEARSAY = "hearsay"
        """It was vetoed."""
        STRUCK = "struck"
        """It was found to contradict a fact, or was withdrawn."""
        OVERTURNED = "overturned"
        VOID = "void"

    status = models.CharField(max_length=10, choices=Status, default=Status.STANDS)
    text = models.TextField()
    words = models.TextField(help_text="The text, folded for searching.")
    author = models.BigIntegerField()
    author_name = models.CharField(max_length=60)
    room_name = models.CharField(max_length=80)
    made = models.FloatField(help_text="Game time.")
    locked_until = models.FloatField(null=True)
    due = models.FloatField(
        null=True, db_index=True, help_text="The end of its lock, until that is announced."
    )
    conflict = models.ForeignKey("ConflictRow", models.PROTECT, null=True, related_name="+")
    changes = models.ForeignKey("self", models.PROTECT, null=True, related_name="successors")
    origin = models.BigIntegerField(null=True, db_index=True, help_text="The first fact of its history.")
    disputes = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="The fact cited against it."
    )
    void_reason = models.TextField(default="", help_text="Why staff struck it out.")
    account = models.BigIntegerField(null=True, help_text="Its author's.")
    room = models.BigIntegerField(null=True)
    recorded = models.FloatField(null=True, help_text="Unix time; null if that was not kept.")
    answers = models.TextField(default="", help_text="The claim that it won against.")
    open_until = models.FloatField(
        null=True, help_text="Real time until which it can be given a second look."
    )
    contested_in = models.BigIntegerField(null=True, help_text="Its second look, while that is open.")
    is_canon = models.BooleanField(default=False, help_text="It is locked until staff unlock it.")
    withheld = models.TextField(
        null=True,
        help_text="What it read before it was voided or vetoed, for staff; empty once that is erased.",
    )

    ruleset = models.CharField(max_length=30, default="", help_text="Where it was made; empty for staff's.")
    plot = models.BigIntegerField(null=True, help_text="The plot that it is filed under.")
    is_secret = models.BooleanField(default=False)
    revealed = models.FloatField(null=True, help_text="Game time at which it stopped being a secret.")
    answers_account = models.BigIntegerField(null=True, help_text="Whose claim it won against.")

    objects = _PublicFacts()
    with_secrets = _Facts()

    class Meta:
        indexes = [
            models.Index(fields=["recorded"], condition=Q(revealed__isnull=False), name="fact_revealed"),
            models.Index(
                fields=["answers_account"], condition=Q(answers_account__isnull=False), name="fact_answers"
            ),
            models.Index(fields=["made"], name="fact_made"),
            models.Index(fields=["revealed"], condition=Q(revealed__isnull=False), name="fact_revealed_at"),
            models.Index(
                fields=["made"], condition=Q(conflict__isnull=False, plot=None), name="fact_contested"
            ),
            models.Index(fields=["author", "id"], name="fact_author"),
            models.Index(fields=["account"], name="fact_account"),
        ]

    @property
    def stands(self) -> bool:
        return self.status == self.Status.STANDS

    @property
    def is_void(self) -> bool:
        return self.status == self.Status.VOID

    @property
    def was_ever_true(self) -> bool:
        """Whether it is still a part of the world's history: it stands, or was changed by a later event."""
        return self.status in (self.Status.STANDS, self.Status.CHANGED)


class Secret(models.Model):
    """What is kept about a fact while it is a secret."""

    fact = models.OneToOneField(Fact, models.CASCADE, primary_key=True)
    scene = models.BigIntegerField(
        null=True, db_index=True, help_text="The scene whose publishing reveals it."
    )
    is_private = models.BooleanField(
        default=False, help_text="It was written as a secret in a private scene."
    )
    awaits = models.BigIntegerField(
        null=True, help_text="The character whose claim it answered, until they agree to its being passed on."
    )
    is_asked = models.BooleanField(default=False, help_text="They have been asked to agree.")
    is_wanted_public = models.BooleanField(default=False, help_text="It is revealed as soon as they do.")
    is_due = models.BooleanField(
        default=False, help_text="Its scene is published, and the ticker will reveal it."
    )

    class Meta:
        indexes = [models.Index(fields=["fact"], condition=Q(is_due=True), name="secret_due")]


class Knower(models.Model):
    """A character knows a secret."""

    fact = models.ForeignKey(Fact, models.CASCADE, related_name="knowers")
    character = models.BigIntegerField()
    may_tell = models.BooleanField(default=False, help_text="They wrote it, or have been told it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "fact"], name="one_knower")]
