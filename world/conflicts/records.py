"""Reading conflicts, open and closed. Nothing here writes."""

from django.db.models import QuerySet

from game import chances, prompts, verifying
from game.conflict import Conflict, Person
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block, Grid, Line, Screen, faint, heading, notice, title
from game.text import identifier
from world.characters import lookup, seats, sheet_store, sheets
from world.conflicts.conflict_store import LoadedConflict, decode
from world.conflicts.opening import partner_sheet
from world.conflicts.playing import open_here
from world.core import clock
from world.ledger import facts
from world.models import ConflictRow, Fact, Partner
from world.stage import notify

_HISTORY = 20


def find(typed: str) -> ConflictRow:
    number = identifier(typed, "conflict")
    if (row := ConflictRow.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no conflict {number}. Type 'history' to see yours.")
    return row


def of(character: int) -> QuerySet[ConflictRow]:
    return ConflictRow.objects.filter(seats__character=character).order_by("-seats__conflict_id")


def current(who: Person) -> ConflictRow | None:
    """The conflict that someone is in, or else the one they are watching."""
    if seated := seats.of(who.id):
        return ConflictRow.objects.get(pk=seated.conflict)
    return next((row for row in reversed(open_here(who)) if not row.sparring), None)


def show(who: Person, typed: str = "") -> list[Block]:
    row = find(typed) if typed else current(who) or of(who.id).first()
    if row is None:
        raise Refusal(
            "You are in no conflict, and none is open here. Type 'help start' to see how one begins."
        )
    return _show(who, row, asked=True)


def in_view(who: Person) -> list[Block]:
    """The conflict that someone is in or watching, if there is one. Their client is sent the room's others too."""
    if (row := current(who)) is None:
        return []
    for other in open_here(who):
        if other != row and not other.sparring:
            _show(who, other)
    return _show(who, row)


def _show(who: Person, row: ConflictRow, *, asked: bool = False) -> list[Block]:
    sitting = LoadedConflict(row, mover=who)
    view, conflict = sitting.view(), sitting.conflict
    near = conflict.involves(who) or any(each.person == who for each in sitting.watchers)
    options = view.options(who) if near else {}
    notify.push([who.id], "conflict", view.state(options))
    blocks = view.board(full=True, asked=asked)
    if not conflict.closed:
        return blocks + prompts.hints(options)
    if fact := Fact.objects.filter(pk=conflict.fact or 0).first():
        blocks.append(facts.announcement(fact))
    blocks += [heading(f"How it went, in {row.room_name}"), *map(Line, conflict.journal)]
    return blocks + prompts.afterword(conflict)


def summary(conflict: Conflict) -> str:
    sparring = ", sparring" if conflict.sparring else ""
    return f"{conflict.acting.name} against {conflict.resisting.name}{sparring}. {prompts.headline(conflict)}"


def listing(name: str, rows: QuerySet[ConflictRow]) -> list[Block]:
    found = [(str(row.pk), clock.stamp(row.opened)[:10], row.kind, summary(decode(row))) for row in rows]
    if not found:
        return [notice(f"{name}: none.")]
    grid = Grid(("Conflict", "Date", "Kind", "Result"), found)
    return [title(name), grid, faint("Type 'conflict <number>' to see one.")]


def history(who: Person) -> list[Block]:
    return listing(f"{who.name}'s conflicts", of(who.id)[:_HISTORY])


def verify(who: Person, typed: str) -> list[Block]:
    row = find(typed) if typed else of(who.id).first()
    if row is None:
        raise Refusal("Give the number of a conflict, as in 'verify 12'.")
    return verifying.verify(decode(row))


def odds(who: Person, typed: str) -> Screen:
    """For two numbers of dice, against a named character, or in the conflict at hand."""
    rules = sheets.ruleset_in_play(who.id)
    if typed[:1].isalpha():
        return _prospects(rules, who, lookup.find_here(typed, who))
    if typed:
        found = rules.odds_between(*chances.parse_pools(typed))
    elif row := current(who):
        sitting = LoadedConflict(row)
        found = sitting.rules.odds(sitting.table)
    else:
        raise Refusal("You are in no conflict. For any two pools, type 'odds 4 vs 3'.")
    notify.push([who.id], "odds", {"win": float(found.win), **found.more})
    return found.screen


def _prospects(rules: AnyRuleset, who: Person, rival: Person) -> Screen:
    _, mine = sheets.read(rules, sheets.live_row(rules, who))
    if not rival.is_player:
        return rules.prospects(mine, partner_sheet(rules, Partner.objects.get(pk=-rival.id)))
    for row in sheet_store.live_rows(rules, [rival.id]):
        return rules.prospects(mine, sheets.read(rules, row)[1])
    raise Refusal(f"{rival.name} has no {rules.name} sheet yet.")
