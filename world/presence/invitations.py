"""Invitations: codes that each let one person sign up while sign-ups are closed."""

import re
import secrets

from django.db.models import QuerySet

from game.clock import WEEK
from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence, fold
from world.core import audit, clock
from world.core.transactions import transaction
from world.models import Invitation

LIFETIME = WEEK
_MOST = 200
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None of them looks like another."""


def new_code() -> str:
    """A secret of 59 bits that is easy to pass on and to type."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def unused() -> QuerySet[Invitation]:
    return Invitation.objects.filter(until__gt=clock.wall()).order_by("-id")


def find(typed: str) -> Invitation:
    code = "-".join(re.findall(".{1,4}", re.sub("[^a-z0-9]", "", fold(typed))))
    if (invitation := unused().filter(code=code).first()) is None:
        raise Refusal(
            "That invitation is mistyped, or has been used or has run out. Ask staff for another.",
            field="invitation",
        )
    return invitation


@transaction()
def make(staff: Person, note: Sentence) -> Invitation:
    Invitation.objects.filter(until__lte=clock.wall()).delete()
    if Invitation.objects.count() >= _MOST:
        raise Refusal(f"{_MOST} invitations are unused, which is the most. See 'account/invitations'.")
    invitation = Invitation.objects.create(
        code=new_code(), note=note, made_by=staff.name, until=clock.wall() + LIFETIME
    )
    audit.record(staff, "invite", f"invitation {invitation.pk}", note)
    return invitation


@transaction()
def withdraw(staff: Person, invitation: Invitation) -> None:
    audit.record(staff, "uninvite", f"invitation {invitation.pk}", invitation.note)
    invitation.delete()


def use(invitation: Invitation, who: Person) -> None:
    audit.record(who, "join", f"invitation {invitation.pk}", f"from {invitation.made_by}")
    invitation.delete()
