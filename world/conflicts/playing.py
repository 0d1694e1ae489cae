"""Changing an open conflict. Players' moves, deadlines and staff all come through here."""

from typing import Any

from django.db import DatabaseError
from msgspec import json, to_builtins

from game import engine, prompts
from game.absent import AbsentRuleset
from game.conflict import HOUSE, Person, Player
from game.moves import Move
from game.names import candidates, choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.screen import Block, Hint
from game.text import listed
from world.characters import seats, sheet_store, sheet_texts, sheets
from world.characters.sheets import sheets_of
from world.conflicts import records
from world.conflicts.conflict_store import LoadedConflict, decode
from world.core import clock, fast_rows
from world.core.transactions import log, transaction
from world.models import ConflictRow
from world.roleplay import scenes
from world.roleplay.scenes import Scene
from world.stage import rooms, sessions


def make_move(who: Person, scene: Scene, move: Move) -> None:
    """Make a move in one's own conflict, or as a bystander in one that is open in the scene."""
    row = _conflict_for(who, scene, move)
    try:
        with transaction():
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
        untouched = LoadedConflict(fast_rows.get(ConflictRow, row.pk), mover=who)
        refusal.more += prompts.hints(engine.options(untouched.rules, untouched.table, who))
        raise


def _conflict_for(who: Person, scene: Scene, move: Move) -> ConflictRow:
    """The conflict that a move is for: their own in the scene, one there to help, or one that follows them."""
    if move.verb == "fight" and (row := _yet_to_fight(who, scene)):
        return row
    if seated := seats.at(who.id, scene.place):
        return fast_rows.get(ConflictRow, seated.conflict)
    rows = list(records.open_in(scene))
    real = [row for row in rows if not row.sparring]
    names = (each.name for row in real for each in decode(row).principals)
    is_helping_here = real and (move.verb == "pass" or candidates(move.target, names))
    if not is_helping_here and (following := scenes.following(who.id, scene)):
        return _one_of(who, list(ConflictRow.objects.filter(pk__in=[each.conflict for each in following])))
    if move.verb == "invoke":
        raise Refusal("A fact is invoked by one side of a conflict, and you are in none here.")
    if not real and not (rows and move.target):
        raise Refusal(
            f"'{move.verb}' needs a conflict, and none is open {f'in {scene.name}' if scene.id else 'here'}.",
            _ways_on(who, scene, move),
        )
    if move.target:
        sides = {
            each.name: row
            for row in rows
            for each in decode(row).principals
            if each.is_player or (not row.sparring and (each != HOUSE or decode(row).plot))
        }
        return sides[choose(move.target, sides, "side in a conflict here")]
    awaiting = [row for row in real if who.id not in decode(row).heard] or real
    if len(awaiting) > 1 and move.verb != "pass":
        starters = listed((decode(row).acting.name for row in awaiting), "or")
        raise Refusal(f"You are in no conflict here. To help {starters}, name them: see 'help support'.")
    return awaiting[0]


def _yet_to_fight(who: Person, scene: Scene) -> ConflictRow | None:
    """Of the conflicts that someone's moves can reach, their own here or else the only one that they do not fight yet."""
    here, following = seats.at(who.id, scene.place), scenes.following(who.id, scene)
    if not following:
        return None
    rows = ConflictRow.objects.filter(pk__in=[each.conflict for each in (here, *following) if each])
    left = [row for row in rows if who.id not in decode(row).fighting]
    return left[0] if len(left) == 1 else None


def _one_of(who: Person, following: list[ConflictRow]) -> ConflictRow:
    """Of several conflicts elsewhere, the only one that waits for this player."""
    first, *others = [row for row in following if who.id in row.waiting] or following
    if others:
        ways = (f"type 'scene {row.scene}'" if row.scene else f"go to {row.room_name}" for row in following)
        raise Refusal(f"You are in several conflicts elsewhere. To choose one, {listed(ways, 'or')}.")
    return first


def _ways_on(who: Person, scene: Scene, move: Move) -> list[Block]:
    """How to reach one's conflicts in other scenes, or else how to begin one."""
    elsewhere: list[Block] = [
        Hint(
            f"scene {each.place if each.place > 0 else 'room'}",
            f"Turn to your conflict {each.conflict}, and '{move.verb}' there.",
        )
        for each in seats.all_of(who.id)
    ]
    rules = scene.ruleset
    return elsewhere or [
        rules.hint(*rules.first_move) if rules else Hint("help start", "See how one begins.")
    ]


def attend(key: int) -> None:
    """Apply a conflict's deadline or reminder, or the effects that a closed one has left to apply."""
    with transaction():
        row = fast_rows.get(ConflictRow, key)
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
    with transaction():
        if conflict.unreleased:
            loaded = LoadedConflict(row)
            loaded.rules.release(loaded.table)
            loaded.sheets.save()
        ConflictRow.objects.filter(pk=key).update(due=None)


def recheck_waiting(scene: Scene, but: int = 0) -> None:
    """Have the ticker recheck whom a scene's open conflicts wait for, after a possible helper arrives or leaves."""
    waiting = records.open_in(scene).filter(sparring=False).exclude(pk=but)
    if waiting.exists():
        with transaction():
            waiting.update(due=clock.uptime())


@transaction()
def follow_pace(scene: Scene) -> None:
    """Bring a scene's open conflicts to its new pace."""
    for row in records.open_in(scene):
        loaded = LoadedConflict(row)
        anyone_away = not all(
            sessions.is_online(who.id) for who in loaded.conflict.principals if who.is_player
        )
        engine.set_pace(loaded.table, scene.pace, anyone_away=anyone_away)
        loaded.save()


@transaction()
def cancel(key: int, reason: str) -> None:
    """End a conflict at no cost to anyone, even if its ruleset is a plugin's that has begun to raise."""
    try:
        with transaction():
            loaded = LoadedConflict(ConflictRow.objects.get(pk=key))
            engine.cancel(loaded.rules, loaded.table, reason)
            loaded.save()
    except DatabaseError:
        raise
    except Exception:
        log.exception("The rules of conflict %s failed, so it is cancelled without them.", key)
        _cancel_without_rules(ConflictRow.objects.get(pk=key), reason)


@transaction()
def cancel_those_of_removed_rulesets() -> None:
    for row in ConflictRow.objects.filter(is_open=True).exclude(ruleset__in=RULESETS):
        _cancel_without_rules(row, f"this game no longer plays {row.ruleset}.")


def _cancel_without_rules(row: ConflictRow, reason: str) -> None:
    """Cancel a conflict, keeping its ruleset's own fields so that the stakes can be given back when that works again."""
    stored, loaded = json.decode(row.document), LoadedConflict(row, rules=AbsentRuleset(row.ruleset))
    engine.cancel(loaded.rules, loaded.table, reason)
    loaded.conflict.unreleased = not row.sparring
    loaded.save()
    row.document = sheet_store.encode(stored | to_builtins(loaded.conflict, str_keys=True))
    row.save(update_fields=["document"])


@transaction()
def change_sheet(rules: AnyRuleset, who: Player, action: sheets.Action[Any], words: str = "") -> str:
    """Apply a rule to a player's own sheet, and to the copy that they may be sparring on. `words` is what it adds."""
    sheet_texts.TEXT.admit(who, words)
    said = sheets_of(who.id).apply(rules, action)
    mine = [each.conflict for each in seats.all_of(who.id) if each.ruleset is rules]
    for row in ConflictRow.objects.filter(pk__in=mine, sparring=True):
        loaded = LoadedConflict(row)
        action(loaded.table, loaded.table.sheet(who))
        loaded.save()
    return said


@transaction()
def rename(who: Person, name: str) -> None:
    """Carry a character's new name into their open conflicts."""
    for seated in seats.all_of(who.id):
        loaded = LoadedConflict(ConflictRow.objects.get(pk=seated.conflict))
        engine.rename(loaded.table, who, name)
        loaded.save()
