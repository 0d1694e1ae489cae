"""Requests and reports to staff."""

from django.db import models


class Request(models.Model):
    character = models.BigIntegerField()
    account = models.BigIntegerField(db_index=True)
    author_name = models.CharField(max_length=60)
    subject = models.CharField(max_length=90)
    about = models.BigIntegerField(null=True, help_text="For a report: the account that it concerns.")
    attachment = models.TextField(default="", help_text="For a report: the recent scene.")
    is_open = models.BooleanField(default=True)
    news_for_staff = models.BooleanField(default=True)
    news_for_author = models.BooleanField(default=False)
    assignee = models.BigIntegerField(null=True, help_text="The staff character who has it in hand.")
    assignee_name = models.CharField(max_length=60, default="")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(news_for_staff=True), name="request_news")]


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
