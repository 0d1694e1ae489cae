"""Texts on their way into the ledger, and what players have said against them. Times are real time."""

from django.db import models
from django.db.models import Q

from world.models.ledger import Fact


class Statement(models.Model):
    """A claim, or a challenger's version of it. It follows the text from when it is said until it is a fact."""

    class State(models.TextChoices):
        OPEN = "open"
        HELD = "held"
        """It has come true, but is vetoed."""
        WRITTEN = "written"
        DROPPED = "dropped"
        WITHDRAWN = "withdrawn"

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    claim = models.BigIntegerField(null=True, db_index=True, help_text="The number by which players know it.")
    version_in = models.BigIntegerField(null=True, help_text="For a challenger's version, its conflict.")
    text = models.TextField(help_text="Empty once its fact holds it.")
    author = models.BigIntegerField()
    author_name = models.CharField(max_length=60)
    account = models.BigIntegerField(null=True)
    room = models.BigIntegerField(null=True)
    room_name = models.CharField(max_length=80)
    scene = models.BigIntegerField(null=True)
    ruleset = models.CharField(max_length=30, default="")
    plot = models.BigIntegerField(null=True, help_text="The plot of which it is a step or the ending.")
    made = models.FloatField(default=0)
    is_narration = models.BooleanField(default=False)
    is_secret = models.BooleanField(default=False, help_text="It was made in private, and names nobody yet.")
    corrections = models.PositiveIntegerField(default=0)
    reminders = models.JSONField(default=list, help_text="The facts that its author was shown.")
    parties = models.JSONField(default=list, help_text="The accounts in the conflict over it.")
    watchers = models.JSONField(default=list, help_text="The accounts that could have objected or helped.")
    changes = models.ForeignKey(Fact, models.PROTECT, null=True, related_name="+", db_index=False)
    disputes = models.ForeignKey(
        Fact, models.PROTECT, null=True, related_name="+", db_index=False, help_text="Cited with no question."
    )
    won_in = models.BigIntegerField(null=True, help_text="The conflict that it won.")
    lock = models.BigIntegerField(default=0, help_text="The game seconds of lock that it won.")
    answers = models.TextField(default="", help_text="The claim that it won against.")
    answers_author = models.BigIntegerField(null=True)
    answers_account = models.BigIntegerField(null=True)
    fact = models.OneToOneField(Fact, models.CASCADE, null=True, related_name="statement")
    due = models.FloatField(null=True, db_index=True, help_text="When to see whether it can be forgotten.")

    class Meta:
        indexes = [
            models.Index(fields=["account", "made"], name="statement_by_account"),
            models.Index(fields=["plot"], condition=Q(plot__isnull=False), name="statement_of_plot"),
        ]

    @property
    def reads(self) -> str:
        return self.fact.text if self.fact else self.text


class Naming(models.Model):
    """A statement names someone's character, who is told, and may veto it."""

    class Veto(models.TextChoices):
        NONE = ""
        CAST = "cast"
        OF_ANSWER = "answer"
        """It took out only the claim that the statement's fact answered."""
        OVERRULED = "overruled"

    statement = models.ForeignKey(Statement, models.CASCADE, related_name="namings")
    character = models.BigIntegerField()
    name = models.CharField(max_length=60)
    account = models.BigIntegerField()
    until = models.FloatField(null=True, help_text="The end of their time to veto; null until they are told.")
    saw_the_roll = models.BooleanField(default=False)
    veto = models.CharField(max_length=10, choices=Veto, default=Veto.NONE)

    class Meta:
        indexes = [models.Index(fields=["character", "until"], name="naming_of_character")]


class Question(models.Model):
    """For the other players: does a statement contradict the fact that was cited against it?"""

    statement = models.ForeignKey(Statement, models.CASCADE, related_name="questions")
    cited = models.ForeignKey(Fact, models.PROTECT, related_name="+")
    asker = models.BigIntegerField()
    asker_name = models.CharField(max_length=60)
    account = models.BigIntegerField()
    asked = models.FloatField()
    step = models.FloatField(help_text="The length of a slow step when it was asked.")
    due = models.FloatField(null=True, help_text="When to count the answers; null once it is settled.")
    outcome = models.CharField(max_length=10, default="")
    settled = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=Q(due__isnull=False), name="question_open"),
            models.Index(fields=["account", "settled"], name="question_by_account"),
        ]


class Answer(models.Model):
    pk = models.CompositePrimaryKey("question", "account")
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers", db_index=False)
    account = models.BigIntegerField()
    is_yes = models.BooleanField()
