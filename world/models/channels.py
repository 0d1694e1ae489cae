"""Channels, their members and their lines. Times are Unix time."""

from django.db import models


class Channel(models.Model):
    class Access(models.TextChoices):
        MAIN = "main"
        """The one that everybody is on."""
        STAFF = "staff"
        PUBLIC = "public"
        INVITATION = "invitation"
        GROUP = "group"
        """Its members are those of a group."""

    name = models.CharField(max_length=30)
    folded = models.TextField(unique=True)
    alias = models.CharField(
        max_length=30, help_text="What is typed to talk on it, unless a member has their own."
    )
    purpose = models.TextField(default="")
    access = models.CharField(max_length=10, choices=Access, default=Access.PUBLIC)
    owner = models.BigIntegerField(null=True, db_index=True, help_text="Null if only staff run it.")
    account = models.BigIntegerField(null=True, help_text="Its owner's.")


class ChannelMember(models.Model):
    """Nobody needs a row to be on the main channel, nor staff to be on theirs."""

    class State(models.TextChoices):
        ON = "on"
        OFF = "off"
        INVITED = "invited"
        REMOVED = "removed"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="members")
    character = models.BigIntegerField(db_index=True)
    account = models.BigIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.ON)
    alias = models.CharField(max_length=30, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "character"], name="one_channel_member")]


class ChannelLine(models.Model):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="lines", db_index=False)
    author = models.BigIntegerField()
    author_name = models.CharField(max_length=60)
    account = models.BigIntegerField(db_index=True)
    text = models.TextField()
    said = models.FloatField(db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["channel", "id"], name="channel_lines"),
            models.Index(fields=["channel", "account", "id"], name="channel_lines_of_account"),
        ]
