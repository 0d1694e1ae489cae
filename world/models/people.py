"""Characters and accounts, as the services know them whether or not they are online."""

from django.db import models


class Profile(models.Model):
    character = models.BigIntegerField(primary_key=True)
    account = models.BigIntegerField(db_index=True)
    name = models.CharField(max_length=60)
    last_ruleset = models.CharField(max_length=30, default="")
    last_seen = models.FloatField(null=True, help_text="Unix time.")
    description = models.TextField(default="")
    on_channel = models.BooleanField(default=True)
    details = models.JSONField(default=dict, help_text="What `finger` shows, field by field.")
    focus = models.BigIntegerField(
        null=True, help_text="The scene that their words go to; null for their room."
    )
    focus_was_lost = models.BooleanField(
        default=False,
        help_text="Someone else sent their focus back to the room, and they may not have noticed.",
    )
    arrived_after = models.BigIntegerField(
        default=0, help_text="The room's last line from before they came in."
    )
    is_verbose = models.BooleanField(default=False)
    deletion_due = models.FloatField(
        null=True, db_index=True, help_text="Game time at which to see whether a deletion can stop waiting."
    )


class Name(models.Model):
    """Every name that a character has had. Old ones still log in and find their sheets, and are not reissued."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="names")
    text = models.CharField(max_length=60)
    folded = models.TextField(unique=True)
    skeleton = models.TextField(db_index=True)


class DeletedName(models.Model):
    """History still bears a deleted character's name, so no other account may take it."""

    account = models.BigIntegerField(db_index=True)
    text = models.CharField(max_length=60)
    folded = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)


class Notice(models.Model):
    """A screen kept for a character's next login."""

    character = models.BigIntegerField(db_index=True)
    screen = models.TextField()


class Blocked(models.Model):
    account = models.BigIntegerField()
    other = models.BigIntegerField()
    name = models.CharField(max_length=60, help_text="The character by whose name the block was made.")
    made = models.FloatField(help_text="Unix time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "name"], name="one_block")]


class Ban(models.Model):
    account = models.BigIntegerField(primary_key=True)
    name = models.CharField(max_length=60)
    reason = models.TextField()
