"""Putting emails in the outbox. An account has at most one of each kind for an address."""

from typing import Literal

from django.db.models import QuerySet

from world.core import clock
from world.models import EmailAccount, Outgoing

type Kind = Literal["wanted", "confirm", "reset", "replaced", "removed", "story"]

SENDER = "email"


def add(kind: Kind, account: int, character: int, address: str, due: float | None = None) -> None:
    """Queue an email, for now unless `due` is given. One that is waiting already keeps its place."""
    fields = {"source": character, "made": clock.wall(), "due": due or clock.wall()}
    Outgoing.objects.get_or_create(fields, sender=SENDER, account=account, kind=kind, address=address)


def add_story(week: int) -> None:
    """Queue a week's story for everyone who has asked for it."""
    now = clock.wall()
    Outgoing.objects.bulk_create(
        (
            Outgoing(
                sender=SENDER,
                kind="story",
                source=week,
                account=each.account,
                address=each.address,
                made=now,
                due=now,
            )
            for each in EmailAccount.objects.filter(wants_story=True)
        ),
        ignore_conflicts=True,
    )


def waiting(account: int) -> QuerySet[Outgoing]:
    return Outgoing.objects.filter(sender=SENDER, account=account)


def cancel(account: int, *kinds: Kind) -> None:
    waiting(account).filter(kind__in=kinds).delete()
