"""Scenes, and what is said and done in them."""

from django.db import models
from django.db.models import Q


class Publication(models.Model):
    """A scene or a log, which goes on the web once all who have a say in it agree."""

    is_published = models.BooleanField(default=False, db_index=True)
    is_taken_down = models.BooleanField(
        default=False, help_text="By staff, so its players cannot publish it."
    )

    class Meta:
        abstract = True


class Consent(models.Model):
    """Someone's part in a `Publication`."""

    account = models.BigIntegerField(db_index=True, help_text="It keeps the say if the character is deleted.")
    name = models.CharField(max_length=60)
    has_say = models.BooleanField(default=False, help_text="Publishing needs their agreement.")
    agrees = models.BooleanField(default=False)

    class Meta:
        abstract = True


class SceneRow(Publication):
    """A scene that someone started. A room's standing scene has no row."""

    room = models.BigIntegerField()
    room_name = models.CharField(max_length=80)
    description = models.TextField(default="")
    ruleset = models.CharField(max_length=30, default="")
    difficulty = models.PositiveSmallIntegerField(null=True)
    title = models.CharField(max_length=80)
    summary = models.TextField(default="")
    warning = models.TextField(default="")
    host = models.BigIntegerField(null=True, help_text="Null for one that the game opened for a challenge.")
    pace = models.CharField(max_length=4, default="live")
    slow_from = models.BigIntegerField(default=0, help_text="Its last line from before it went slow.")
    is_private = models.BooleanField(default=True)
    private_to = models.BigIntegerField(default=0, help_text="Its last line from before it was opened.")
    writers = models.JSONField(
        default=dict, help_text="The account that wrote its title, summary and warning."
    )
    is_ended = models.BooleanField(default=False)
    is_deleted = models.BooleanField(
        default=False, help_text="By all its members. The ticker removes its lines."
    )
    line_count = models.PositiveIntegerField(default=0)
    started = models.FloatField(help_text="Unix time.")

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(is_private=False, is_ended=False), name="scene_open"),
            models.Index(fields=["id"], condition=Q(is_deleted=True), name="scene_deleted"),
        ]


class Member(Consent):
    """Someone's place in a started scene."""

    class State(models.TextChoices):
        INVITED = "invited"
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    scene = models.ForeignKey(SceneRow, models.CASCADE, related_name="members")
    character = models.BigIntegerField()
    state = models.CharField(max_length=10, choices=State)
    read_to = models.BigIntegerField(default=0, help_text="The last line that they have read.")
    unread = models.PositiveIntegerField(default=0)
    left_at = models.BigIntegerField(
        default=0, help_text="The last line that they may read, once they have left."
    )
    hidden_after = models.BigIntegerField(default=0)
    hidden_to = models.BigIntegerField(
        default=0, help_text="They may not read the lines after `hidden_after` up to this one."
    )
    shared_to = models.BigIntegerField(
        default=0, help_text="They agree to newcomers reading what they wrote before this line."
    )
    is_omitted = models.BooleanField(
        default=False, help_text="Their account is gone, so their lines are not published."
    )
    has_deleted = models.BooleanField(default=False)
    invited_by = models.BigIntegerField(default=0, help_text="The account that last invited them.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="one_member")]
        indexes = [
            models.Index(fields=["character", "has_deleted"], name="member_scenes"),
            models.Index(fields=["invited_by"], condition=Q(state="invited"), name="member_invited"),
        ]

    @property
    def hidden(self) -> range:
        """The ids of the lines that they may not read."""
        return range(self.hidden_after + 1, self.hidden_to + 1)


class Npc(models.Model):
    """A character with no sheet and no account, whom players speak for."""

    name = models.CharField(max_length=60)
    folded = models.TextField(unique=True)
    skeleton = models.TextField(db_index=True)
    description = models.TextField(default="")
    owner = models.BigIntegerField(db_index=True)
    is_public = models.BooleanField(default=False, help_text="It has been used in public.")


class NpcShare(models.Model):
    """Someone other than its owner may speak for an NPC."""

    pk = models.CompositePrimaryKey("character", "npc")
    character = models.BigIntegerField()
    npc = models.ForeignKey(Npc, models.CASCADE, related_name="shares")


class Utterance(models.Model):
    """A line of a scene. A narration, pose or emit is also a claim that its witnesses may challenge."""

    class Claim(models.TextChoices):
        NONE = ""
        OPEN = "open"
        CONTESTED = "contested"

    scene = models.ForeignKey(SceneRow, models.CASCADE, null=True, related_name="lines", db_index=False)
    room = models.BigIntegerField(
        help_text="0 in a started scene, so that nothing that reads a room can find it."
    )
    room_name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10)
    author = models.BigIntegerField(null=True)
    author_name = models.CharField(max_length=60, default="")
    account = models.BigIntegerField(null=True)
    text = models.TextField()
    said = models.FloatField(help_text="Unix time.")
    witnesses = models.JSONField(default=list)
    named = models.JSONField(
        default=list, help_text="The characters that a trigger's or a conflict's line is about."
    )
    npc = models.CharField(max_length=60, default="", help_text="Whom its author was speaking for.")
    words_from = models.PositiveIntegerField(
        null=True, help_text="Where in the text its author's own words start."
    )
    original = models.TextField(
        default="", help_text="What was first written, once it is corrected or taken back."
    )
    is_withdrawn = models.BooleanField(default=False)
    corrects = models.BigIntegerField(null=True, help_text="The line that this one tells of a correction to.")

    source = models.CharField(max_length=40, null=True, help_text="The key of the text that it repeats.")
    log = models.ForeignKey("SceneLog", models.CASCADE, null=True, related_name="lines")

    claim = models.CharField(max_length=10, choices=Claim, default=Claim.NONE)
    closes = models.FloatField(null=True, help_text="Real time at which objections end; null while paused.")
    left = models.FloatField(default=0, help_text="Seconds of the window that remain, while it is paused.")
    conflict = models.BigIntegerField(null=True)
    changes = models.ForeignKey("Fact", models.PROTECT, null=True, related_name="+", db_index=False)
    cited = models.ForeignKey("Fact", models.PROTECT, null=True, related_name="+", db_index=False)

    @property
    def is_narration(self) -> bool:
        return self.kind == "narrate"

    class Meta:
        indexes = [
            models.Index(fields=["room", "id"], name="utterance_in_room"),
            models.Index(fields=["author", "claim"], name="utterance_claims"),
            models.Index(
                fields=["account", "id"], condition=Q(account__isnull=False), name="utterance_by_account"
            ),
            models.Index(fields=["source"], condition=Q(source__isnull=False), name="utterance_source"),
            models.Index(fields=["changes"], condition=Q(changes__isnull=False), name="utterance_changing"),
            models.Index(fields=["closes"], condition=Q(closes__isnull=False), name="utterance_closing"),
            models.Index(
                fields=["scene", "id", "kind", "author"],
                condition=Q(scene__isnull=False),
                name="utterance_in_scene",
            ),
            models.Index(fields=["id"], condition=Q(scene=None, log=None), name="utterance_to_forget"),
        ]


class SceneLog(Publication):
    room = models.BigIntegerField()
    room_name = models.CharField(max_length=80)
    title = models.CharField(max_length=80)
    started = models.FloatField(help_text="Unix time.")
    account = models.BigIntegerField(null=True, db_index=True, help_text="The one that started it.")
    is_running = models.BooleanField(default=True, db_index=True)
    present = models.JSONField(default=list, help_text="The characters who were there when it started.")


class LogPlayer(Consent):
    """Someone who appears in a log. A passer-by has no say, and their lines are left out unless they agree."""

    log = models.ForeignKey(SceneLog, models.CASCADE, related_name="players")
    character = models.BigIntegerField(db_index=True)
    line_count = models.PositiveIntegerField(default=0, help_text="Counted only until they have a say.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["log", "character"], name="one_say")]
