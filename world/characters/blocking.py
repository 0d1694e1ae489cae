"""Blocks between accounts. One covers every character of both, and works both ways."""

import math

from game.conflict import Person
from game.names import pick
from game.refusal import Refusal
from world.core import clock
from world.core.transactions import Cached, saving
from world.models import Blocked, Profile, Utterance
from world.stage import accounts

_MOST_BLOCKS = 500
_pairs = Cached(
    lambda: {
        (one, other): made
        for one, other, made in Blocked.objects.order_by("-made").values_list("account", "other", "made")
    }
)


def made_by(blocker: Person, other: Person) -> bool:
    return (blocker.account, other.account) in _pairs()


def has_any(who: Person) -> bool:
    return any(blocker == who.account for blocker, _ in _pairs())


def between(one: Person, other: Person, as_of: float = math.inf) -> bool:
    """A conflict asks as of its opening, so that a block cannot be used to turn away the other side's friends."""
    pair = (one.account or 0, other.account or 0)
    return min(_pairs().get(pair, math.inf), _pairs().get((pair[1], pair[0]), math.inf)) < as_of


def check(who: Person, other: Person) -> None:
    """Refuse contact across a block, without saying which of the other's characters is blocked."""
    if between(who, other):
        raise Refusal(f"A block stands between you and {other.name}. Type 'block' to see your own.")


def check_message(who: Person, other: Person) -> None:
    """Staff must be able to warn someone, so their pages and letters pass that player's block."""
    if made_by(who, other) or not accounts.is_staff(who):
        check(who, other)


def names(who: Person) -> list[str]:
    return list(
        Blocked.objects.filter(account=who.account or 0).order_by("name").values_list("name", flat=True)
    )


@saving()
def block(who: Person, other: Person) -> None:
    if other.account == who.account or who.account is None or other.account is None:
        raise Refusal("That is one of your own characters.")
    if len(names(who)) >= _MOST_BLOCKS:
        raise Refusal(f"You have {_MOST_BLOCKS} blocks, which is the most. Lift one with 'unblock <name>'.")
    Blocked.objects.get_or_create(
        account=who.account, name=other.name, defaults={"other": other.account, "made": clock.wall()}
    )
    _pairs.changed()
    # Blocking a witness must not be a way to get a narration past them.
    mine = Profile.objects.filter(account=who.account).values_list("pk", flat=True)
    theirs = set(Profile.objects.filter(account=other.account).values_list("pk", flat=True))
    for claim in Utterance.objects.filter(author__in=list(mine)).filter(claim="open"):
        if theirs.intersection(claim.witnesses):
            Utterance.objects.filter(pk=claim.pk).update(shielded=True)


@saving()
def unblock(who: Person, typed: str) -> str:
    if not names(who):
        raise Refusal("You have blocked nobody.")
    name = pick(typed, names(who), str, "block of yours")
    Blocked.objects.filter(account=who.account or 0, name=name).delete()
    _pairs.changed()
    return name
