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
    last_letter = models.PositiveIntegerField(default=0, help_text="The number of the latest that they got.")
    alias = models.CharField(max_length=30, default="")
    alias_folded = models.TextField(default="", db_index=True)
    doing = models.TextField(default="")
    away = models.TextField(null=True, help_text="What they left on going afk; null while they are not.")
    looking = models.TextField(
        null=True, help_text="The scene that they are looking for; null while they are not."
    )
    is_unwatched = models.BooleanField(default=False, help_text="Nobody is told when they come and go.")
    story_read = models.FloatField(null=True, help_text="The game time up to which they have read the story.")
    hears_watch = models.BooleanField(default=True)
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

    character = models.BigIntegerField(null=True)
    account = models.BigIntegerField(db_index=True)
    text = models.CharField(max_length=60)
    folded = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)


class Watch(models.Model):
    """One character wants to know when another connects."""

    watcher = models.ForeignKey(Profile, models.CASCADE, related_name="watches")
    watched = models.ForeignKey(Profile, models.CASCADE, related_name="watchers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watcher", "watched"], name="one_friend")]


class Relationship(models.Model):
    """What a character's profile says of another, who may be a character or only a name."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="relationships")
    other = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=60)
    text = models.TextField()


class Portrait(models.Model):
    """A character's picture. It is small, and in the database so that every backup has it."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True, related_name="portrait")
    image = models.BinaryField(help_text="WebP, as the game encoded it.")
    digest = models.CharField(max_length=16, help_text="Tells a browser whether its copy is the current one.")


class Note(models.Model):
    """Something that only its writer reads."""

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="notes")
    title = models.CharField(max_length=80)
    text = models.TextField()


class Notice(models.Model):
    """A screen kept for a character's next login."""

    character = models.BigIntegerField(db_index=True)
    screen = models.TextField()
    sender = models.BigIntegerField(
        default=0, db_index=True, help_text="The account whose act it tells of; 0 for the game."
    )
    source = models.CharField(
        max_length=40, default="", db_index=True, help_text="The key of the text that it repeats."
    )
    dropped = models.PositiveIntegerField(
        default=0, help_text="How many earlier notices from that sender were deleted to make room for it."
    )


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
    until = models.FloatField(null=True, db_index=True, help_text="Unix time; null if it has no end.")
