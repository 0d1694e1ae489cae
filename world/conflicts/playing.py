"""The way of a move. Players, deadlines and staff all come through here."""

from game import engine, prompts
from game.conflict import Person
from game.moves import Move
from game.names import choose
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block, Hint
from game.text import listed
from world.characters import seats, sheets
from world.conflicts.conflict_store import LoadedConflict, apply_effects, decode
from world.core.transactions import saving
from world.models import ConflictRow
from world.stage import rooms


def play(who: Person, move: Move) -> None:
    """Make a move in one's own conflict, or as a bystander in one that is open here."""
    row = _conflict_for(who, move)
    try:
        with saving():
            sitting = LoadedConflict(row, mover=who)
            rules, table = sitting.rules, sitting.table
            if (
                row.sparring
                and move.verb == "concede"
                and table.conflict.side_of(who)
                and "concede" not in engine.options(rules, table, who)
            ):
                engine.cancel(rules, table, f"{who.name} has had enough practice.")
            else:
                engine.play(rules, table, who, move)
            sitting.save()
    except Refusal as refusal:
        untouched = LoadedConflict(ConflictRow.objects.get(pk=row.pk), mover=who)
        refusal.more += prompts.hints(engine.options(untouched.rules, untouched.table, who))
        raise


def open_here(who: Person) -> list[ConflictRow]:
    here = rooms.find_room_of(who.id)
    return list(ConflictRow.objects.filter(room=here.id, is_open=True).order_by("id")) if here else []


def _conflict_for(who: Person, move: Move) -> ConflictRow:
    if seated := seats.of(who.id):
        return ConflictRow.objects.get(pk=seated.conflict)
    rows = open_here(who)
    real = [row for row in rows if not row.sparring]
    if not real and not (rows and move.target):
        raise Refusal(f"'{move.verb}' needs a conflict, and none is open here.", _ways_to_begin(who))
    if move.target:
        sides = {each.name: row for row in rows for each in decode(row).principals if each.is_player}
        return sides[choose(move.target, sides, "side in a conflict here")]
    awaiting = [row for row in real if who.id not in decode(row).heard] or real
    if len(awaiting) > 1 and move.verb != "pass":
        names = listed((decode(row).acting.name for row in awaiting), "or")
        raise Refusal(f"You are in no conflict. To help {names}, name them: see 'help support'.")
    return awaiting[0]


def attend(key: int) -> None:
    """For the ticker: apply a deadline or a reminder, or finish what a closed conflict left to do."""
    with saving():
        row = ConflictRow.objects.get(pk=key)
        if row.is_open:
            sitting = LoadedConflict(row)
            engine.attend(sitting.rules, sitting.table)
            sitting.save()
            return
    apply_effects(key)


@saving()
def cancel(key: int, reason: str) -> None:
    sitting = LoadedConflict(ConflictRow.objects.get(pk=key))
    engine.cancel(sitting.rules, sitting.table, reason)
    sitting.save()


@saving()
def change_sheet(rules: AnyRuleset, who: Person, action: sheets.Action) -> str:
    """A player changes their own sheet, and with it the copy that they may be sparring on."""
    said = sheets.change(rules, who, action)
    seated = seats.of(who.id)
    if seated and seated.ruleset is rules and (row := ConflictRow.objects.get(pk=seated.conflict)).sparring:
        sitting = LoadedConflict(row)
        action(sitting.table, sitting.table.sheet(who))
        sitting.save()
    return said


@saving()
def rename(who: Person, name: str) -> None:
    """Carry a character's new name into their open conflict, if they have one."""
    if seated := seats.of(who.id):
        sitting = LoadedConflict(ConflictRow.objects.get(pk=seated.conflict))
        engine.rename(sitting.table, who, name)
        sitting.save()


def _ways_to_begin(who: Person) -> list[Block]:
    here = rooms.find_room_of(who.id)
    return [
        Hint(*here.ruleset.first_move) if here and here.ruleset else Hint("help start", "See how one begins.")
    ]
