"""Changing an open conflict. Players' moves, deadlines and staff all come through here."""

from typing import Any

from msgspec import json, to_builtins

from game import engine, prompts
from game.conflict import Person
from game.moves import Move
from game.names import choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.screen import Hint
from game.text import listed
from world.characters import seats, sheet_store, sheets
from world.characters.sheets import SheetHandler
from world.conflicts import records
from world.conflicts.conflict_store import LoadedConflict, decode
from world.core import clock
from world.core.transactions import saving
from world.models import ConflictRow
from world.roleplay.scenes import Scene
from world.stage import rooms


def make_move(who: Person, scene: Scene, move: Move) -> None:
    """Make a move in one's own conflict, or as a bystander in one that is open in the scene."""
    row = _conflict_for(who, scene, move)
    try:
        with saving():
            loaded = LoadedConflict(row, mover=who)
            rules, table = loaded.rules, loaded.table
            if (
                row.sparring
                and move.verb == "concede"
                and table.conflict.side_of(who)
                and "concede" not in engine.options(rules, table, who)
            ):
                engine.cancel(rules, table, f"{who.name} has had enough practice.")
            else:
                engine.play(rules, table, who, move)
            loaded.save()
    except Refusal as refusal:
        untouched = LoadedConflict(ConflictRow.objects.get(pk=row.pk), mover=who)
        refusal.more += prompts.hints(engine.options(untouched.rules, untouched.table, who))
        raise


def _conflict_for(who: Person, scene: Scene, move: Move) -> ConflictRow:
    if seated := seats.of(who.id):
        return ConflictRow.objects.get(pk=seated.conflict)
    rows = list(records.open_in(scene))
    real = [row for row in rows if not row.sparring]
    if not real and not (rows and move.target):
        rules = scene.ruleset
        begin = rules.hint(*rules.first_move) if rules else Hint("help start", "See how one begins.")
        raise Refusal(f"'{move.verb}' needs a conflict, and none is open here.", [begin])
    if move.target:
        sides = {each.name: row for row in rows for each in decode(row).principals if each.is_player}
        return sides[choose(move.target, sides, "side in a conflict here")]
    awaiting = [row for row in real if who.id not in decode(row).heard] or real
    if len(awaiting) > 1 and move.verb != "pass":
        names = listed((decode(row).acting.name for row in awaiting), "or")
        raise Refusal(f"You are in no conflict. To help {names}, name them: see 'help support'.")
    return awaiting[0]


def attend(key: int) -> None:
    """Apply a conflict's deadline or reminder, or the effects that a closed one has left to apply."""
    with saving():
        row = ConflictRow.objects.get(pk=key)
        if row.is_open:
            loaded = LoadedConflict(row)
            engine.attend(loaded.rules, loaded.table)
            loaded.save()
            return
    apply_effects(key)


def apply_effects(key: int) -> None:
    """Apply a closed conflict's effects on the world. Until that is done its row stays due, for the ticker."""
    row = ConflictRow.objects.get(pk=key)
    if row.due is None:
        return
    conflict = decode(row)
    for flight in conflict.flights:
        rooms.send_through(flight.character, row.room, flight.exit)
    with saving():
        if conflict.unreleased:
            loaded = LoadedConflict(row)
            loaded.rules.release(loaded.table)
            loaded.sheets.save()
        ConflictRow.objects.filter(pk=key).update(due=None)


def recheck_waiting(scene: Scene, but: int = 0) -> None:
    """Have the ticker recheck whom a scene's open conflicts wait for, after a possible helper arrives or leaves."""
    waiting = records.open_in(scene).filter(sparring=False).exclude(pk=but)
    if waiting.exists():
        with saving():
            waiting.update(due=clock.uptime())


@saving()
def cancel(key: int, reason: str) -> None:
    """End a conflict at no cost to anyone."""
    loaded = LoadedConflict(ConflictRow.objects.get(pk=key))
    engine.cancel(loaded.rules, loaded.table, reason)
    loaded.save()


@saving()
def cancel_those_of_removed_rulesets() -> None:
    """Cancel the open conflicts that can no longer be played. Each keeps its ruleset's own fields, for its return."""
    for row in ConflictRow.objects.filter(is_open=True).exclude(ruleset__in=RULESETS):
        stored, loaded = json.decode(row.document), LoadedConflict(row)
        engine.cancel(loaded.rules, loaded.table, f"this game no longer plays {row.ruleset}.")
        loaded.conflict.unreleased = not row.sparring
        loaded.save()
        row.document = sheet_store.encode(stored | to_builtins(loaded.conflict, str_keys=True))
        row.save(update_fields=["document"])


@saving()
def change_sheet(rules: AnyRuleset, who: Person, action: sheets.Action[Any]) -> str:
    """Apply a rule to a player's own sheet, and to the copy that they may be sparring on."""
    said = SheetHandler(who.id).apply(rules, action)
    seated = seats.of(who.id)
    if seated and seated.ruleset is rules and (row := ConflictRow.objects.get(pk=seated.conflict)).sparring:
        loaded = LoadedConflict(row)
        action(loaded.table, loaded.table.sheet(who))
        loaded.save()
    return said


@saving()
def rename(who: Person, name: str) -> None:
    """Carry a character's new name into their open conflict, if they have one."""
    if seated := seats.of(who.id):
        loaded = LoadedConflict(ConflictRow.objects.get(pk=seated.conflict))
        engine.rename(loaded.table, who, name)
        loaded.save()
