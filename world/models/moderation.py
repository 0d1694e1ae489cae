"""Who may come in, and who may speak. Times are Unix time."""

from django.db import models

from world.models.people import Profile


class Mute(models.Model):
    account = models.BigIntegerField(primary_key=True)
    name = models.CharField(max_length=60)
    reason = models.TextField()
    until = models.FloatField(db_index=True)


class AddressBan(models.Model):
    network = models.CharField(max_length=50, unique=True, help_text="In CIDR notation.")
    name = models.CharField(max_length=60, default="", help_text="Whose it was, if it was banned by name.")
    reason = models.TextField()
    until = models.FloatField(null=True, db_index=True)


class Visit(models.Model):
    """The last time that an account logged in from an address."""

    account = models.BigIntegerField()
    address = models.CharField(max_length=45, db_index=True)
    at = models.FloatField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "address"], name="one_visit")]


class Invitation(models.Model):
    """Lets one person sign up while sign-ups are closed."""

    code = models.CharField(max_length=20, unique=True)
    note = models.TextField(default="")
    made_by = models.CharField(max_length=60)
    until = models.FloatField(db_index=True)


class Application(models.Model):
    """A character has one until they are approved."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True, related_name="application")
    made = models.FloatField()
    submitted = models.FloatField(null=True, help_text="Since when it has been staff's turn; else null.")


class ApplicationComment(models.Model):
    application = models.ForeignKey(Application, models.CASCADE, related_name="comments")
    author_name = models.CharField(max_length=60)
    text = models.TextField()
    written = models.FloatField()


class Purge(models.Model):
    """An account has been purged. The row stays while its ban does, so that a rename can purge the old name too."""

    account = models.BigIntegerField(primary_key=True)
    staff = models.BigIntegerField()
    staff_name = models.CharField(max_length=60)
    staff_account = models.BigIntegerField(null=True)
    reason = models.TextField()
    kind = models.CharField(max_length=40, default="", help_text="The kind of text that it has got to.")
    cleared_to = models.BigIntegerField(
        default=0, help_text="The last row of that kind that has been cleared."
    )
    is_done = models.BooleanField(default=False, db_index=True)


class DailyTotal(models.Model):
    """How much an account has stored in its present day, for `limit.daily`."""

    account = models.BigIntegerField(primary_key=True)
    ends = models.FloatField()
    spent = models.BigIntegerField(default=0, help_text="In characters.")
    has_reported = models.BooleanField(
        default=False, help_text="They have made their one report past the limit."
    )
