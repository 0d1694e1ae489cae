"""The second look at a new fact: opening it, joining it, and applying its result."""

from game import engine, house, newcomers
from game.conflict import Conflict, Player
from game.record import second_looks as rules
from game.refusal import Refusal
from game.registry import ruleset_named
from game.ruleset import AnyRuleset, AnyTable
from world.characters import blocking, lookup, restrictions, sheets
from world.characters.sheets import sheets_of
from world.conflicts import opening, playing
from world.conflicts.conflict_store import LoadedConflict, decode
from world.core import clock
from world.core.settings import check_enabled, rates
from world.core.transactions import transaction
from world.ledger import facts, statements
from world.ledger import screens as fact_screens
from world.models import ConflictRow, Fact, Profile
from world.roleplay import hosting, scenes
from world.roleplay.scenes import Scene
from world.stage import accounts, notify


def why_not(who: Player, fact: Fact) -> str:
    """Why someone cannot deny a fact; empty if they can."""
    statement = next(iter(statements.behind(fact)), None)
    return rules.why_not(
        rules.Case(
            fact=fact.pk,
            is_canon=fact.is_canon,
            was_ever_true=fact.was_ever_true,
            is_in_time=facts.is_open_to_second_look(fact),
            is_author=fact.account == who.account,
            took_part=statement is not None and who.account in statement.parties,
            watched=statement is not None and who.account in statement.watchers,
        )
    )


@transaction()
def deny(who: Player, fact: Fact, attribute: str = "", how: str = "") -> ConflictRow | None:
    """Open a fact's second look, or join it, and return its conflict. With no author left, the fact simply falls."""
    restrictions.check_approved(who, "challenge a fact")
    if reason := why_not(who, fact):
        raise Refusal(reason)
    ruleset = ruleset_named(fact.ruleset)
    _check_objector(who, fact, ruleset)
    if (profile := Profile.objects.filter(pk=fact.author).first()) is None:
        facts.change(fact, open_until=None)
        facts.set_status(fact, Fact.Status.OVERTURNED)
        return None
    author = lookup.person(profile)
    if fact.contested_in:
        _join(who, ConflictRow.objects.get(pk=fact.contested_in), how)
    else:
        _open(who, author, fact, attribute, how)
    return ConflictRow.objects.get(pk=fact.contested_in or 0)


def _check_objector(who: Player, fact: Fact, ruleset: AnyRuleset) -> None:
    check_enabled(ruleset)
    if (sheet := sheets_of(who.id).get(ruleset)) is None:
        raise sheets.need_sheet(ruleset)
    if accounts.is_established(fact.account):
        newcomers.check(clock.uptime() - sheet.started, rates(), "deny the fact of an older account")
    characters = {each.id for each in lookup.characters_of(who.account)}
    seated = ConflictRow.objects.filter(is_open=True, appeals__isnull=False, seats__character__in=characters)
    denying = [
        row for row in seated.exclude(appeals=fact.pk) if characters.intersection(decode(row).objectors)
    ]
    if len(denying) >= rules.MOST_AT_ONCE:
        raise Refusal(
            f"You are denying {rules.MOST_AT_ONCE} facts already, which is the most. Wait for a roll."
        )


def _open(who: Player, author: Player, fact: Fact, attribute: str, how: str) -> None:
    ruleset = ruleset_named(fact.ruleset)

    def opener(table: AnyTable) -> None:
        conflict = table.conflict
        conflict.appeals = fact.pk
        conflict.rolls_at = max(fact.open_until or 0, table.real + rates()[house.SLOW])
        conflict.barred_accounts = [each for each in statements.of_fact(fact).parties if each]
        ruleset.second_look(table, attribute, fact.text, decode(fact.conflict) if fact.conflict else None)
        table.tell_how(who, "" if conflict.is_across_block else how)
        facts.change(fact, contested_in=conflict.id)

    setting, title = Scene(fact.room or 0, fact.room_name, ruleset), f"A second look at fact {fact.pk}"
    scene = hosting.start_for_conflict(who, author, setting, title, pace="slow", is_private=False)
    opening.open_over_fact(who, scene, ruleset, author, opener)


def _join(who: Player, row: ConflictRow, how: str) -> None:
    hosting.admit_objector(who, scenes.started(row.scene or 0))
    loaded = LoadedConflict(row, mover=who)
    conflict = loaded.conflict
    for other in conflict.people:
        if other.account == who.account and other.id != who.id:
            raise Refusal(
                f"Your character {other.name} is in its second look, and only one of an account's can be."
            )
    conflict.is_across_block |= blocking.between(who, conflict.resisting)
    loaded.rules.join_second_look(loaded.table, who)
    loaded.table.tell_how(who, "" if conflict.is_across_block else how)
    engine.advance(loaded.rules, loaded.table)
    loaded.save()


def conclude(conflict: Conflict) -> None:
    """Apply a closing second look to its fact. One that is cancelled from outside can be opened again."""
    fact = facts.get(conflict.appeals or 0)
    if conflict.outcome == "cancelled":
        until = fact.open_until and max(fact.open_until, clock.uptime() + rates()[house.SLOW])
        facts.change(fact, contested_in=None, open_until=until)
        return
    facts.change(fact, contested_in=None, open_until=None)
    statement = statements.of_fact(fact)
    statements.save(statement, parties=list({*statement.parties, *(who.account for who in conflict.people)}))
    if conflict.winner == "acting":
        facts.set_status(fact, Fact.Status.OVERTURNED)
        restored = Fact.objects.standing().filter(pk=fact.changes_id or 0).exists()
        again = f", and fact {fact.changes_id} stands again" if restored else ""
        conflict.aftermath.append(f"Fact {fact.pk} is overturned{again}.")
    else:
        conflict.aftermath.append(f"Fact {fact.pk} has had its second look, and is unchanged.")
    notify.send((who.id for who in conflict.people), fact_screens.message(fact))


def end_if_moot(fact: Fact) -> None:
    """Cancel the second look at a fact that has become canon, or has left the world's history in some other way."""
    is_moot = fact.is_canon or not fact.was_ever_true
    if is_moot and fact.contested_in and Fact.objects.filter(pk=fact.pk, contested_in__isnull=False).exists():
        playing.cancel(fact.contested_in, f"fact {fact.pk} is now {fact_screens.status(fact)}.")
        fact.contested_in = None
