"""Groups and their members."""

from django.db import models

from world.models.channels import Channel


class Group(models.Model):
    key = models.CharField(
        max_length=40, null=True, unique=True, help_text="Given if it is a builder's or a file's."
    )
    name = models.CharField(max_length=80)
    folded = models.TextField(unique=True)
    description = models.TextField(default="")
    is_open = models.BooleanField(default=False, help_text="Anyone may join.")
    account = models.BigIntegerField(null=True, db_index=True, help_text="The one that named it.")
    described_by = models.BigIntegerField(null=True, help_text="The account that wrote its description.")
    channel = models.ForeignKey(Channel, models.PROTECT, related_name="+")
    board = models.CharField(max_length=30)


class GroupMember(models.Model):
    class State(models.TextChoices):
        IN = "in"
        INVITED = "invited"
        REMOVED = "removed"

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    character = models.BigIntegerField(db_index=True)
    account = models.BigIntegerField()
    state = models.CharField(max_length=10, choices=State)
    is_leader = models.BooleanField(default=False)
    title = models.CharField(max_length=40, default="")
    titled_by = models.BigIntegerField(null=True, help_text="The account that wrote the title.")
    invited_by = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "character"], name="one_group_member")]


class Fallen(models.Model):
    """A member's sheet left play."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="fallen")
    sheet = models.ForeignKey("SheetRow", models.CASCADE, related_name="+")
    at = models.FloatField(help_text="Game time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "sheet"], name="one_fall")]
