"""Blocks between accounts. One covers every character of both, and works both ways."""

import math

from game.conflict import Person, Player
from game.refusal import Refusal
from world.characters.events import BlockMade
from world.core import clock
from world.core.events import publish
from world.core.transactions import Cached, transaction
from world.models import Blocked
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


def since(blocker: Person, other: Person) -> float | None:
    """The Unix time at which one blocked the other, if they have."""
    return _pairs().get((blocker.account or 0, other.account or 0))


def has_any(who: Person) -> bool:
    return any(blocker == who.account for blocker, _ in _pairs())


def accounts_across(who: Person) -> set[int]:
    """The accounts that someone has blocked, or been blocked by."""
    return {one if other == who.account else other for one, other in _pairs() if who.account in (one, other)}


def between(one: Person, other: Person, as_of: float = math.inf) -> bool:
    """Whether either has blocked the other, counting only blocks made before `as_of`.

    A conflict passes the time at which it opened, so that a later block cannot keep out the other side's helpers.
    """
    pair = (one.account or 0, other.account or 0)
    return min(_pairs().get(pair, math.inf), _pairs().get((pair[1], pair[0]), math.inf)) < as_of


def check(who: Person, other: Person) -> None:
    """Refuse contact across a block, without saying which of the other's characters is blocked."""
    if between(who, other):
        raise Refusal(f"A block stands between you and {other.name}. Type 'block' to see your own.")


def check_message(who: Player, other: Person) -> None:
    """Refuse a page or a letter across a block. Staff pass a player's block, since they must be able to warn them."""
    if made_by(who, other) or not accounts.is_staff(who):
        check(who, other)


def names(who: Person) -> list[str]:
    return list(
        Blocked.objects.filter(account=who.account or 0).order_by("name").values_list("name", flat=True)
    )


@transaction()
def block(who: Player, other: Player) -> None:
    if other.account == who.account or who.account is None or other.account is None:
        raise Refusal("That is one of your own characters.")
    if len(names(who)) >= _MOST_BLOCKS:
        raise Refusal(f"You have {_MOST_BLOCKS} blocks, which is the most. Lift one with 'unblock <name>'.")
    Blocked.objects.get_or_create(
        account=who.account, name=other.name, defaults={"other": other.account, "made": clock.wall()}
    )
    _pairs.changed()
    publish(BlockMade(who, other))


@transaction()
def lift(who: Person, name: str) -> None:
    """Remove a block. `name` is the blocked character's, as `names` lists it."""
    Blocked.objects.filter(account=who.account or 0, name=name).delete()
    _pairs.changed()
