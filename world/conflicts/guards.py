"""Who may start a conflict against whom."""

from django.db.models import QuerySet

from game import house
from game.clock import DAY, HOUR, roughly
from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from world.characters import blocking, seats
from world.characters.sheets import sheets_of
from world.core import clock
from world.core.settings import rates
from world.models import ConflictRow
from world.roleplay.scenes import Scene
from world.stage import sessions


def check_pair(who: Person, target: Person, *, is_limited: bool = True) -> None:
    """Refuse a conflict between these two players, unless it is allowed. `is_limited` applies the hourly limit."""
    if target.account == who.account:
        raise Refusal(
            "You cannot start a conflict against yourself, or against another of your own characters."
        )
    if not _may_answer_block(who, target):
        blocking.check(who, target)
    if is_limited:
        _check_hourly_limit(who, ConflictRow.objects.filter(target_account=target.account), "that player")


def check_opponent(who: Person, opponent: Person) -> None:
    """Refuse a conflict against an opponent who is in one, or whom this account has taken on too often."""
    seats.check_free(opponent, f"{opponent.name} is")
    against = ConflictRow.objects.filter(target_account=None, seats__character=opponent.id)
    _check_hourly_limit(who, against, opponent.name)


def _check_hourly_limit(who: Person, against: QuerySet[ConflictRow], name: str) -> None:
    if most := rates()[house.PAIR]:
        recent = against.filter(
            starter_account=who.account, opened__gt=clock.wall() - HOUR, opened__lte=clock.wall()
        )
        if len(times := sorted(recent.values_list("opened", flat=True))) >= most:
            wait = roughly(times[-most] + HOUR - clock.wall())
            raise Refusal(
                f"You have started {most} conflicts against {name} within the hour. Try again in {wait}."
            )


def _may_answer_block(who: Person, blocker: Person) -> bool:
    """Whether someone is still owed one conflict by a player who attacked them, or owed them a bonus, and blocked them."""
    if (blocked := blocking.since(blocker, who)) is None or blocking.made_by(who, blocker):
        return False
    real = ConflictRow.objects.exclude(outcome="cancelled")
    if real.filter(starter_account=who.account, target_account=blocker.account, opened__gt=blocked).exists():
        return False
    attacks = real.filter(starter_account=blocker.account, target_account=who.account)
    return attacks.filter(opened__range=(blocked - DAY, blocked)).exists() or _holds_bonus(who, blocker)


def _holds_bonus(who: Person, other: Person) -> bool:
    for rules in RULESETS.values():
        mine, theirs = (sheets_of(each.id).get(rules) for each in (who, other))
        if mine and theirs and rules.has_bonus_against(mine, theirs):
            return True
    return False


def check_first_challenge(who: Person, claim: int) -> None:
    """Refuse an account's second challenge to one claim, unless its first was cancelled from outside."""
    earlier = ConflictRow.objects.filter(claim=claim, starter_account=who.account).exclude(
        outcome="cancelled"
    )
    if row := earlier.first():
        raise Refusal(
            f"You have challenged #{claim} already, in conflict {row.pk}, and each account may only once."
        )


def check_available(rules: AnyRuleset, scene: Scene, target: Person) -> None:
    """Refuse a target who has no sheet or, in a live scene, is not there to answer."""
    if not sheets_of(target.id).has(rules):
        raise Refusal(f"{target.name} has no {rules.name} sheet yet. They can get one with 'chargen/quick'.")
    if scene.pace == "slow":
        return
    presence, most = sessions.presence(target.id), rates()[house.IDLE]
    if presence is None:
        raise Refusal(
            f"{target.name} is not connected, and this scene is live. Its host can type 'scene/pace slow'."
        )
    if most and presence.idle > most:
        raise Refusal(f"{target.name} has been idle for {roughly(presence.idle)}. Wait until they are back.")
