"""Mail, bulletin boards and requests to staff."""

from django.db import models


class Letter(models.Model):
    """One recipient's copy."""

    recipient = models.BigIntegerField(db_index=True)
    sender = models.BigIntegerField()
    sender_name = models.CharField(max_length=60)
    addressed = models.TextField(help_text="The names of everyone it went to.")
    subject = models.CharField(max_length=90)
    body = models.TextField()
    sent = models.FloatField(help_text="Unix time.")
    is_read = models.BooleanField(default=False)


class Post(models.Model):
    board = models.CharField(max_length=30, db_index=True)
    account = models.BigIntegerField()
    author_name = models.CharField(max_length=60)
    subject = models.CharField(max_length=80)
    body = models.TextField()
    posted = models.FloatField(help_text="Unix time.")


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


class RequestNote(models.Model):
    request = models.ForeignKey(Request, models.CASCADE, related_name="notes")
    author_name = models.CharField(max_length=60)
    text = models.TextField()
    written = models.FloatField(help_text="Unix time.")
