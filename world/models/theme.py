"""What staff have written for the manual."""

from django.db import models


class HelpPage(models.Model):
    """A page of Markdown. It replaces a built-in page of the same topic."""

    topic = models.CharField(max_length=30, primary_key=True)
    text = models.TextField()
