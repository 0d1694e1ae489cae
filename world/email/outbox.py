"""The stored queue of emails. An account has at most one of each kind for an address."""

from typing import Literal

from world.core import clock
from world.models import OutgoingEmail

type Kind = Literal["wanted", "confirm", "reset", "replaced", "removed"]


def add(kind: Kind, account: int, character: int, address: str, due: float | None = None) -> None:
    """Queue an email, for now unless `due` is given. One that is waiting already keeps its place."""
    OutgoingEmail.objects.get_or_create(
        account=account,
        kind=kind,
        address=address,
        defaults={"character": character, "due": clock.wall() if due is None else due},
    )


def cancel(account: int, *kinds: Kind) -> None:
    OutgoingEmail.objects.filter(account=account, kind__in=kinds).delete()
