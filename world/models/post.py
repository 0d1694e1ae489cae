"""Mail, bulletin boards and requests to staff."""

from django.db import models


class Letter(models.Model):
    """One recipient's copy."""

    recipient = models.BigIntegerField(db_index=True)
    sender = models.BigIntegerField()
    sender_name = models.CharField(max_length=60)
    account = models.BigIntegerField(default=0, help_text="Its sender's.")
    addressed = models.TextField(help_text="The names of everyone it went to.")
    subject = models.CharField(max_length=90)
    body = models.TextField()
    sent = models.FloatField(help_text="Unix time.")
    is_read = models.BooleanField(default=False)
    number = models.PositiveIntegerField(
        default=0, help_text="What its recipient calls it. It is never reused."
    )
    recipients = models.JSONField(default=list, help_text="Everyone it went to.")


class SentLetter(models.Model):
    """The sender's copy."""

    sender = models.BigIntegerField(db_index=True)
    addressed = models.TextField()
    subject = models.CharField(max_length=90)
    body = models.TextField()
    sent = models.FloatField(help_text="Unix time.")


class Board(models.Model):
    class Access(models.TextChoices):
        OPEN = "open"
        NEWS = "news"
        """Only staff post, and everyone reads."""
        STAFF = "staff"

    name = models.CharField(max_length=30, unique=True)
    purpose = models.TextField()
    access = models.CharField(max_length=10, choices=Access, default=Access.OPEN)


class Post(models.Model):
    """A post, or a reply to one."""

    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")
    edited = models.FloatField(null=True, help_text="Unix time.")
    board = models.CharField(max_length=30, db_index=True)
    account = models.BigIntegerField()
    author_name = models.CharField(max_length=60)
    subject = models.CharField(max_length=80)
    body = models.TextField()
    posted = models.FloatField(help_text="Unix time.")

    class Meta:
        indexes = [
            models.Index(fields=["board", "parent", "id"], name="posts_on_board"),
            models.Index(fields=["account", "board"], name="post_account"),
        ]


class PostRead(models.Model):
    pk = models.CompositePrimaryKey("account", "post")
    account = models.BigIntegerField()
    post = models.ForeignKey(Post, models.CASCADE, related_name="reads")


class Request(models.Model):
    character = models.BigIntegerField()
    account = models.BigIntegerField(db_index=True)
    author_name = models.CharField(max_length=60)
    subject = models.CharField(max_length=90)
    about = models.BigIntegerField(null=True, help_text="For a report: the account that it concerns.")
    attachment = models.TextField(default="", help_text="For a report: the recent scene.")
    is_open = models.BooleanField(default=True)
    news_for_staff = models.BooleanField(default=True, db_index=True)
    news_for_author = models.BooleanField(default=False)
    assignee = models.BigIntegerField(null=True, help_text="The staff character who has it in hand.")
    assignee_name = models.CharField(max_length=60, default="")


class RequestNote(models.Model):
    request = models.ForeignKey(Request, models.CASCADE, related_name="notes")
    author_name = models.CharField(max_length=60)
    text = models.TextField()
    written = models.FloatField(help_text="Unix time.")
    is_private = models.BooleanField(
        default=False, help_text="It is for staff, and not the request's author."
    )
    is_by_staff = models.BooleanField(
        default=False, help_text="Someone other than the request's author wrote it."
    )
