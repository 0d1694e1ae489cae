"""The clock, the tuned settings and the record of what staff did."""

from django.db import models


class ClockRow(models.Model):
    """The one row that anchors game time to real time."""

    real = models.FloatField()
    game = models.FloatField()
    speed = models.FloatField()
    seen = models.FloatField(help_text="Unix time at which the server was last known to be up.")
    downtime = models.FloatField(default=0)
    struck = models.FloatField(help_text="Game time up to which hours have been announced.")


class Tuned(models.Model):
    name = models.CharField(max_length=60, primary_key=True)
    value = models.JSONField()


class AuditEntry(models.Model):
    at = models.FloatField(help_text="Unix time.")
    who = models.CharField(max_length=60)
    action = models.CharField(max_length=30, db_index=True)
    subject = models.CharField(max_length=120)
    detail = models.TextField()
    words = models.TextField(help_text="All of the above, folded for searching.")


class BrowserLogin(models.Model):
    """A browser that is logged in. Its cookie is good only while this row is here."""

    key = models.CharField(max_length=64, unique=True)
    account = models.BigIntegerField(db_index=True)
    made = models.FloatField(default=0, db_index=True, help_text="Unix time.")


class PushKey(models.Model):
    """The key with which the game signs its pushes. There is one row, which is in the database so that backups have it."""

    private = models.TextField(help_text="PEM.")


class PushDevice(models.Model):
    """A browser that has asked for pushes. It goes with its login."""

    login = models.OneToOneField(BrowserLogin, models.CASCADE, related_name="push")
    endpoint = models.TextField()
    public_key = models.CharField(max_length=200)
    secret = models.CharField(max_length=100)


class ChatMark(models.Model):
    """The last line of a channel or of a conversation by pages that has been on one of a character's screens."""

    profile = models.ForeignKey("Profile", models.CASCADE, related_name="+", db_index=False)
    chat = models.CharField(max_length=250)
    read_to = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "chat"], name="one_chat_mark")]


class Draft(models.Model):
    """What a player has begun to write in a started scene, so that their other devices have it."""

    profile = models.ForeignKey("Profile", models.CASCADE, related_name="+", db_index=False)
    scene = models.ForeignKey("SceneRow", models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "scene"], name="one_draft")]


class Receipt(models.Model):
    """Something that the web client sent has been stored, so it must not be done again if it is sent again."""

    character = models.BigIntegerField()
    key = models.CharField(max_length=64)
    is_done = models.BooleanField(default=True, help_text="False for a command that has only begun to save.")
    answer = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_receipt")]
