"""Who may start a conflict against whom."""

import math

from django.db.models import QuerySet

from game import house
from game.clock import HOUR, WEEK, roughly
from game.common_verbs import DECLINED
from game.conflict import Conflict, Person
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.text import count
from world.characters import blocking
from world.characters.sheets import sheets_of
from world.conflicts.conflict_store import decode
from world.core import clock
from world.core.settings import rates
from world.models import ConflictRow, Utterance
from world.roleplay.scenes import Scene, StartedScene
from world.stage import sessions


def _started_by(who: Person, target: Person) -> QuerySet[ConflictRow]:
    return ConflictRow.objects.filter(starter_account=who.account, target_account=target.account)


def check_pair(who: Person, target: Person, claim: Utterance | None = None) -> None:
    """Refuse a conflict within one account, or across a block.

    A block stops conflicts only once its maker has started none against that account for a week. One that is made after
    a narration does not shield it.
    """
    if target.account == who.account:
        raise Refusal(
            "You cannot start a conflict against yourself, or against another of your own characters."
        )
    as_of = claim.said if claim and claim.is_narration else math.inf
    if blocking.made_by(who, target) or blocking.between(who, target, as_of):
        attacks = _started_by(target, who).filter(opened__gt=clock.wall() - WEEK, appeals=None)
        if blocking.made_by(who, target) or not attacks.exclude(outcome="cancelled").exists():
            blocking.check(who, target)


def over_the_limit(who: Person, target: Person) -> str:
    """Why `guard.pair` stands in the way of another conflict against a player or an opponent; empty if it does not."""
    if not (most := rates()[house.PAIR]):
        return ""
    recent = _started_by(who, target).filter(opened__gt=clock.wall() - HOUR, opened__lte=clock.wall())
    if not target.is_player:
        recent = recent.filter(seats__character=target.id)
    if not (times := recent.order_by("-opened").values_list("opened", flat=True)[most - 1 : most]):
        return ""
    wait, against = (
        roughly(times[0] + HOUR - clock.wall()),
        "that player" if target.is_player else target.name,
    )
    started = count(most, "conflict")
    return (
        f"{who.name} has started {started} against {against} within the hour, and can start more in {wait}."
    )


def check_may_ask(conflict: Conflict) -> None:
    """Refuse to ask for a guard to be waived within an hour of being turned down."""
    lately = _started_by(*conflict.principals).filter(opened__gt=clock.wall() - HOUR)
    if lately.filter(outcome=DECLINED).exists():
        raise Refusal(f"{conflict.guard} You have asked them within the hour already.")


def check_first_challenge(who: Person, claim: int) -> str:
    """Refuse an account's second challenge to one claim, unless it called off the first before anyone bid.

    Returns the Attribute of that first one, which cannot be used again.
    """
    earlier = list(
        ConflictRow.objects.filter(claim=claim, starter_account=who.account).exclude(outcome="cancelled")
    )
    if not earlier:
        return ""
    first = decode(earlier[0])
    if len(earlier) > 1 or first.outcome != "called off" or first.has_bids or not first.attribute:
        raise Refusal(
            f"You have challenged #{claim} already, in conflict {first.id}, and each account may only once."
        )
    return str(first.attribute)


def is_for_one_conflict(scene: Scene) -> bool:
    """Whether the game opened a scene for a conflict, which it has had."""
    is_hostless = isinstance(scene, StartedScene) and scene.row.host is None
    return is_hostless and ConflictRow.objects.filter(scene=scene.id).exists()


def check_reachable(scene: Scene, target: Person) -> None:
    """Refuse someone who is offline, unless they have written in the scene since it went slow."""
    if sessions.is_online(target.id):
        return
    if not isinstance(scene, StartedScene) or scene.pace != "slow":
        raise Refusal(f"{target.name} is not connected, so can be challenged only over a narration.")
    if not scene.lines().filter(pk__gt=scene.row.slow_from, author=target.id).exists():
        raise Refusal(
            f"{target.name} is not connected, and has not written in scene {scene.id} since it went slow. "
            "Until then they can be challenged only over a narration."
        )


def check_available(rules: AnyRuleset, scene: Scene, target: Person) -> None:
    """Refuse a target who has no sheet, or is not there to answer."""
    if not sheets_of(target.id).has(rules):
        raise Refusal(f"{target.name} has no {rules.name} sheet yet. They can get one with 'chargen/quick'.")
    check_reachable(scene, target)
    presence, most = sessions.presence(target.id), rates()[house.IDLE]
    if scene.pace == "live" and presence and most and presence.idle > most:
        raise Refusal(f"{target.name} has been idle for {roughly(presence.idle)}. Wait until they are back.")
