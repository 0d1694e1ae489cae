"""Conflicts as screens and as structured state, for someone who asks or who has just arrived."""

from collections.abc import Iterable
from dataclasses import dataclass

from game import prompts
from game.conflict import Conflict, Person, Player
from game.conflict_state import ConflictState
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block, Grid, Line, Screen, faint, heading, notice, title
from world.characters import partners, sheets
from world.characters.sheets import sheets_of
from world.conflicts import records
from world.conflicts.conflict_store import LoadedConflict, decode
from world.core import clock, paging
from world.ledger import facts
from world.ledger import screens as fact_screens
from world.models import ConflictRow
from world.roleplay.scenes import Scene

_MOST_OTHERS = 4
"""A client is sent so many of a scene's other conflicts on arrival. It learns of the rest at their next moves."""


@dataclass(frozen=True)
class Board:
    """What one player is shown of some conflicts, and what their client is sent."""

    blocks: list[Block]
    messages: list[ConflictState]


def board(who: Person, row: ConflictRow, *, asked: bool = False) -> Board:
    """A conflict in full. One that was `asked` for is an ordinary screen, which no client leaves out."""
    loaded = LoadedConflict(row, mover=who)
    view, conflict = loaded.view(), loaded.conflict
    near = conflict.involves(who) or any(each.person == who for each in loaded.watchers)
    options = view.options(who) if near else {}
    blocks = view.board(full=True, asked=asked)
    if not conflict.closed:
        return Board(blocks + prompts.hints(options), [view.message(options)])
    if fact := facts.TEXT.readable(who).filter(conflict=row).first():
        blocks.append(
            notice(f"It wrote fact {fact.pk}, which is now {fact_screens.status(fact)}: {fact.text}")
        )
    blocks += [heading(f"How it went, in {row.room_name}"), *map(Line, conflict.journal)]
    return Board(blocks + prompts.afterword(conflict), [view.message(options)])


def prompts_in(who: Person, scene: Scene) -> Board:
    """Where a scene's conflicts stand, for someone who has just read its lines and so knows the stakes."""
    blocks: list[Block] = []
    messages = []
    for row in records.open_in(scene):
        loaded = LoadedConflict(row, mover=who)
        view = loaded.view()
        options = view.options(who)
        messages.append(view.message(options))
        if (
            loaded.conflict.side_of(who)
            or who.id in loaded.conflict.objectors
            or (options and who.id not in loaded.conflict.heard)
        ):
            blocks += view.board(full=False) + prompts.hints(options)
    return Board(blocks, messages)


def in_view(who: Person, scene: Scene) -> Board:
    """The conflict that someone is in or watching, if there is one. Their client gets the scene's others too."""
    if (row := records.at_hand(who, scene)) is None:
        return Board([], [])
    rows = records.open_in(scene).filter(sparring=False).exclude(pk=row.pk)
    awaiting_last = sorted(rows, key=lambda each: who.id in each.waiting)
    others = [board(who, each) for each in awaiting_last[-_MOST_OTHERS:]]
    shown = board(who, row)
    return Board(shown.blocks, [message for each in (*others, shown) for message in each.messages])


def summary(conflict: Conflict) -> str:
    sparring = ", sparring" if conflict.sparring else ""
    return f"{conflict.acting.name} against {conflict.resisting.name}{sparring}. {prompts.headline(conflict)}"


def listing(name: str, rows: Iterable[ConflictRow]) -> list[Block]:
    found = [(str(row.pk), clock.stamp(row.opened)[:10], row.kind, summary(decode(row))) for row in rows]
    if not found:
        return [notice(f"{name}: none.")]
    grid = Grid(("Conflict", "Date", "Kind", "Result"), found)
    return [title(name), grid, faint("Type 'conflict <number>' to see one.")]


def history(who: Person, viewer: Player | None = None, number: int = 1) -> list[Block]:
    """Someone's latest conflicts, without the private ones that the viewer had no part in."""
    rows = records.known_to(viewer, records.of(who.id))
    found, more = paging.one_page(rows, number, f"history {who.name} =")
    return listing(f"{who.name}'s conflicts", found) + more


def prospects(rules: AnyRuleset, who: Person, rival: Person) -> Screen:
    """The chances of the ways in which one character could take on another."""
    if (mine := sheets_of(who.id).get(rules)) is None:
        raise sheets.need_sheet(rules)
    if not rival.is_player:
        return rules.prospects(mine, partners.sheet_to_face(rules, partners.behind(rival)))
    if (theirs := sheets_of(rival.id).get(rules)) is None:
        raise Refusal(f"{rival.name} has no {rules.name} sheet yet.")
    return rules.prospects(mine, theirs)
