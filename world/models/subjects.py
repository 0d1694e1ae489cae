"""What facts are about."""

from django.db import models

from world.models.ledger import Fact


class Subject(models.Model):
    name = models.CharField(max_length=80)


class SubjectName(models.Model):
    """A subject's name, or one of its aliases."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="names")
    text = models.CharField(max_length=80)
    key = models.TextField(db_index=True, help_text="The form in which it is looked for in a text.")


class Mention(models.Model):
    """A fact is about a subject."""

    pk = models.CompositePrimaryKey("subject", "fact")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="mentions", db_index=False)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="mentions")
