"""Conflicts over a fact that is already written: appeals against its lock, and late challenges."""

from django.db import transaction as database

from game import newcomers
from game.clock import when
from game.conflict import Claim, Conflict, Player
from game.record import appeals as rules
from game.refusal import Refusal
from game.registry import ruleset_named
from game.ruleset import AnyRuleset, AnyTable
from game.screen import notice
from world.characters import blocking, lookup, mentioned, restrictions, sheets
from world.characters.sheets import sheets_of
from world.conflicts import guards, opening, verdicts
from world.conflicts.conflict_store import decode
from world.core import clock
from world.core.settings import check_enabled, rates
from world.core.transactions import transaction
from world.ledger import facts, statements
from world.ledger import screens as fact_screens
from world.models import Appeal, Fact, Profile
from world.roleplay import hosting
from world.roleplay.scenes import Scene
from world.stage import accounts, notify

_MOST_WAITING = 100


def case(who: Player, fact: Fact) -> rules.Case:
    row = fact.conflict
    shortest = fact.made + ruleset_named(row.ruleset).shortest_lock(rates()) if row else 0
    parties = Fact.objects.filter(pk=fact.pk).values_list("statement__parties", flat=True).first() or []
    return rules.Case(
        fact=fact.pk,
        is_canon=fact.is_canon,
        was_contested=row is not None,
        has_long_lock=facts.is_locked(fact) and (fact.locked_until or 0) > shortest,
        seconds_left=(fact.open_until or 0) - clock.uptime(),
        took_part=who.account in (fact.account, *parties),
        has_appealed=fact.appeals.filter(account=who.account or 0).exists(),
    )


@transaction()
def appeal(who: Player, fact: Fact) -> str:
    """Appeal a fact's lock, now or after the appeals before this one. Returns what is not said by a conflict opening."""
    restrictions.check_approved(who, "appeal")
    rules.check(case(who, fact))
    assert fact.conflict
    ruleset = ruleset_named(fact.conflict.ruleset)
    if (sheet := sheets_of(who.id).get(ruleset)) is None:
        raise sheets.need_sheet(ruleset)
    if accounts.is_established(fact.account):
        newcomers.check(clock.uptime() - sheet.started, rates(), "appeal against an older account")
    if (ahead := fact.appeals.filter(is_waiting=True).count()) >= _MOST_WAITING:
        raise Refusal(
            f"{ahead} appeals against fact {fact.pk} are waiting already. Help with the one that is open."
        )
    Appeal.objects.create(
        fact=fact, account=who.account or 0, character=who.id, is_waiting=bool(fact.contested_in)
    )
    if fact.contested_in:
        return (
            f"Your appeal waits behind conflict {fact.contested_in}{f', and {ahead} more' if ahead else ''}."
        )
    return _open_appeal(who, fact)


def _author(fact: Fact) -> Player | None:
    profile = Profile.objects.filter(pk=fact.author).first()
    return lookup.person(profile) if profile else None


def _scene_for(who: Player, author: Player, fact: Fact, ruleset: AnyRuleset, verb: str) -> Scene:
    setting = Scene(fact.room or 0, fact.room_name, ruleset)
    return hosting.start_for_fact(who, author, setting, f"{who.name} {verb} fact {fact.pk}")


def _open_appeal(who: Player, fact: Fact) -> str:
    assert fact.conflict
    ruleset, attribute = ruleset_named(fact.conflict.ruleset), decode(fact.conflict).attribute
    if (author := _author(fact)) is None:
        return f"{fact.author_name} has left the game, so the appeal is unopposed. {_shorten(fact, ruleset)}"

    def opener(table: AnyTable) -> None:
        table.conflict.appeals = fact.pk
        ruleset.appeal(table, attribute, fact.text)
        facts.change(fact, contested_in=table.conflict.id)

    opening.open_over_fact(who, _scene_for(who, author, fact, ruleset, "appeals"), ruleset, author, opener)
    return ""


def _shorten(fact: Fact, ruleset: AnyRuleset) -> str:
    """Cut a lock to the shortest, counted from when its fact was written, and say so."""
    until = min(fact.made + ruleset.shortest_lock(rates()), fact.locked_until or 0)
    facts.set_lock(fact, until or None, open_until=None)
    ends = f"ends {when(until, clock.now())}" if until > clock.now() else "has ended"
    return f"Fact {fact.pk} stays true, and its lock {'is left to staff' if fact.is_canon else ends}."


def conclude(conflict: Conflict, ruleset: AnyRuleset) -> None:
    """Apply a closing appeal to its fact."""
    fact = facts.get(conflict.appeals or 0)
    facts.change(fact, contested_in=None)
    if conflict.outcome == "cancelled":  # from outside, so it uses up neither their one appeal nor their time
        fact.appeals.filter(account=conflict.acting.account or 0).delete()
        verdicts.give_back_time(conflict, fact)
    elif not fact.stands:
        conflict.aftermath.append(f"Fact {fact.pk} no longer stands, so the appeal changes nothing.")
    elif conflict.winner == "acting":
        conflict.aftermath.append(_shorten(fact, ruleset))
    elif not facts.is_locked(fact):
        conflict.aftermath.append(f"The lock on fact {fact.pk} has ended meanwhile.")
    elif rules.ends_appeals(conflict):
        facts.change(fact, open_until=None)
        conflict.aftermath.append(f"Fact {fact.pk} keeps its lock, and can be appealed no more.")
    else:
        conflict.aftermath.append(f"Fact {fact.pk} keeps its lock, unless another appeal wins.")
    notify.send((who.id for who in conflict.people), fact_screens.message(fact))


def open_next(conflict: Conflict) -> None:
    """After an appeal has closed, open the first that waits and can still be heard, or tell them all that none can."""
    if conflict.outcome == "cancelled":  # perhaps by its author's deletion, which must be complete first
        database.on_commit(lambda: _open_next(conflict.appeals or 0), robust=True)
    else:
        _open_next(conflict.appeals or 0)


@transaction()
def _open_next(number: int) -> None:
    fact = facts.get(number)
    for waiting in fact.appeals.filter(is_waiting=True).order_by("id"):
        Appeal.objects.filter(pk=waiting.pk).update(is_waiting=False)
        if profile := Profile.objects.filter(pk=waiting.character).first():
            if said := _hear(lookup.person(profile), fact):
                notify.tell_or_keep(waiting.character, notice(said))
            else:
                return


def _hear(who: Player, fact: Fact) -> str:
    """Open an appeal that has waited, and return "". If none opens, say why."""
    if fact.open_until is None or not facts.is_locked(fact):
        return f"Your appeal will not be heard, since fact {fact.pk} is {fact_screens.status(fact)}, and past appeal."
    try:
        with transaction():
            return _open_appeal(who, fact)
    except Refusal as refusal:
        return f"Your appeal against fact {fact.pk} could not open. {refusal.message}"


@transaction()
def challenge(who: Player, ruleset: AnyRuleset, fact: Fact, objection: opening.Objection) -> str:
    """Challenge a fact that was made unseen. Returns what is not said by a conflict opening."""
    restrictions.check_approved(who, "challenge a fact")
    if not facts.is_open_to_challenge(fact):
        raise Refusal(f"Fact {fact.pk} is past objection. See 'fact {fact.pk}' for what can still be done.")
    if fact.account == who.account:
        raise Refusal("You cannot challenge your own fact. To change it, see 'help narrate'.")
    if fact.contested_in:
        raise Refusal(f"Fact {fact.pk} is being contested now. See 'conflict {fact.contested_in}'.")
    number = statements.of_fact(fact).claim or 0
    guards.check_first_challenge(who, number)
    if (author := _author(fact)) is None:
        check_enabled(ruleset)
        sheets_of(who.id).require(ruleset)
        facts.set_status(fact, Fact.Status.OVERTURNED)
        return f"{fact.author_name} has left the game, so the challenge is unopposed. Fact {fact.pk} is overturned."

    def opener(table: AnyTable) -> None:
        names = mentioned.names_of(author.account)
        table.conflict.claim = Claim(number, True, names, fact.pk, blocking.between(who, author))
        objection(table, fact.text)
        facts.change(fact, contested_in=table.conflict.id)

    opening.open_over_fact(who, _scene_for(who, author, fact, ruleset, "challenges"), ruleset, author, opener)
    return ""
