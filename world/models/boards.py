"""Bulletin boards, their posts, and who has read them."""

from django.db import models


class Board(models.Model):
    class Access(models.TextChoices):
        OPEN = "open"
        NEWS = "news"
        """Only staff post, and everyone reads."""
        STAFF = "staff"
        GROUP = "group"
        """It is for the members of the group whose `board` it is."""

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
