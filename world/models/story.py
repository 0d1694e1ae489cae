"""The wiki, the roster, thanks, and how far the chronicle has been sent."""

from django.db import models

from world.models.people import Profile
from world.models.subjects import Subject


class Revision(models.Model):
    """One version of a subject's description. The latest is its page."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="revisions")
    text = models.TextField(help_text="Markdown.")
    author_name = models.CharField(max_length=60)
    account = models.BigIntegerField(db_index=True)
    restores = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="The revision that it went back to."
    )
    written_by = models.BigIntegerField(db_index=True, help_text="The account whose words these are.")
    made = models.FloatField(help_text="Unix time.")


class SubjectPicture(models.Model):
    subject = models.OneToOneField(Subject, models.CASCADE, primary_key=True, related_name="picture")
    image = models.BinaryField(help_text="WebP, as the game encoded it.")
    digest = models.CharField(max_length=16)
    account = models.BigIntegerField(db_index=True)


class RosterEntry(models.Model):
    """A character who is on offer. A world file's is kept after that, so that importing does not make them again."""

    profile = models.OneToOneField(Profile, models.SET_NULL, null=True, related_name="roster_entry")
    key = models.CharField(max_length=40, null=True, unique=True)
    spec = models.TextField(default="", help_text="As its world file has it, in JSON.")
    given_by = models.BigIntegerField(null=True, help_text="The account that made them.")
    claimant = models.BigIntegerField(null=True, help_text="The character whose claim waits for approval.")


class FormerCharacter(models.Model):
    """The id that a character had under an earlier player. Old facts and conflicts still link to it."""

    character = models.BigIntegerField(primary_key=True)
    successor = models.BigIntegerField(db_index=True)
    account = models.BigIntegerField(default=0, db_index=True, help_text="The one that played them then.")
    left = models.JSONField(
        default=dict, help_text="A hash of each part of the profile, as that player left it."
    )


class Thanks(models.Model):
    """How often one account has thanked a character for a scene."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="thanks", db_index=False)
    account = models.BigIntegerField()
    times = models.PositiveIntegerField(default=0)
    last = models.FloatField(default=0, help_text="Unix time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "account"], name="one_thanker")]


class StoryIssue(models.Model):
    """The latest game week whose story has been sent out. There is one row."""

    week = models.IntegerField()
    sent = models.FloatField(help_text="Unix time.")
