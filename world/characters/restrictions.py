"""What staff allow someone: whether they are muted, and whether their character still waits for approval."""

from django.db.models import Q, QuerySet

from game.clock import roughly
from game.conflict import Person
from game.refusal import Restricted
from world.core import clock, settings
from world.core.transactions import Cached
from world.models import Application, Ban, Mute, Profile

mutes = Cached(lambda: {each.account: each for each in Mute.objects.all()})
applicants = Cached(lambda: frozenset(Application.objects.values_list("pk", flat=True)))


def mute_of(account: int | None) -> Mute | None:
    mute = mutes().get(account or 0)
    return mute if mute and mute.until > clock.wall() else None


def check_unmuted(account: int | None) -> None:
    if mute := mute_of(account):
        raise Restricted(
            f"Staff have muted you for {roughly(max(1, mute.until - clock.wall()))} more, so nobody saw that. "
            "You can still play out a conflict, page or mail staff, and 'request <subject> = <text>'."
        )


def unapproved() -> frozenset[int]:
    """The characters who wait for approval. With `game.approval` off there are none."""
    return applicants() if settings.rates()[settings.APPROVAL] else frozenset()


def withheld() -> QuerySet[Profile]:
    """The characters whose profiles and sheets are not public: the banned and the unapproved."""
    return Profile.objects.filter(Q(account__in=Ban.objects.values("pk")) | Q(pk__in=unapproved()))


def check_approved(who: Person, action: str) -> None:
    if who.id in unapproved():
        raise Restricted(
            f"You can {action} once staff have approved {who.name}. Until then you can talk, make a sheet and "
            "spar. Type 'apply' to see how it stands."
        )
