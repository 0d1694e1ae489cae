"""Calling for a roll, declaring for it, and reading the dice."""

from collections.abc import Iterable
from copy import copy

from game.conflict import SIDES, Part, Person, Side, other
from game.feegle.sheets import absence
from game.feegle.state import (
    COLOURS,
    HOUSE_ORDER,
    MOST_WAILEY,
    SUCCESS,
    WAILEY,
    FeegleConflict,
    FeegleTable,
    Hand,
    Pool,
    Step,
)
from game.record import contests
from game.refusal import Refusal
from game.screen import Block, Faces, Line, heading
from game.text import count, number, sentence


def attempt(table: FeegleTable, goal: str, wailey: int | None = None) -> None:
    """Against the house."""
    _begin(table, goal, wailey or table.rates[WAILEY])
    conflict = table.conflict
    what = f"takes on plot {conflict.plot}," if conflict.plot else "tries his luck"
    table.tell(f"{conflict.acting.name} {what} against Wailey {conflict.wailey}.")
    table.enter("bidding")


def call_for_roll(table: FeegleTable, wailey: str, situation: str) -> None:
    """Another player, as DM, announces the Wailey first."""
    conflict = table.conflict
    _begin(table, situation, number(wailey, 1, MOST_WAILEY, "Wailey"))
    table.tell(
        f"{conflict.resisting.name}, as DM, asks {conflict.acting.name} to roll against Wailey {conflict.wailey}."
    )
    table.enter("consent")


def challenge(table: FeegleTable, goal: str) -> None:
    """Feegle against Feegle."""
    if away := absence(table, table.sheet(table.conflict.resisting)):
        raise Refusal(away)
    _begin(table, goal, 0)
    _square_up(table)


def contest(table: FeegleTable, version: str, narration: str) -> None:
    """Feegle against Feegle, over a narration."""
    contests.set_stakes(table, version, narration)
    _deal(table, 0)
    _square_up(table)


def _square_up(table: FeegleTable) -> None:
    table.tell(f"{table.conflict.acting.name} squares up to {table.conflict.resisting.name}.")
    table.enter("consent")


def _begin(table: FeegleTable, goal: str, wailey: int) -> None:
    conflict = table.conflict
    conflict.goal = table.own_words(sentence(goal, "The goal"))
    if not conflict.goal:
        raise Refusal("Say what is at stake, as in 'try Lift the whole sheep.'")
    _deal(table, wailey)


def _deal(table: FeegleTable, wailey: int) -> None:
    conflict = table.conflict
    conflict.kind, conflict.wailey = "feegle", wailey
    conflict.hands = {
        side: Hand(copy(table.sheet(conflict.principal(side)))) for side in (SIDES[:1] if wailey else SIDES)
    }


def count_change(table: FeegleTable, side: Side) -> None:
    """Note that this conflict may have changed a Feegle's sheet, so that `undo` can tell if another has too."""
    table.sheet(table.conflict.principal(side)).changes += 1
    table.conflict.hands[side].changes += 1


def undo(table: FeegleTable, side: Side, fields: Iterable[str]) -> None:
    """Put a Feegle back as he was. If another conflict has changed him meanwhile, only take back this one's drink."""
    hand, sheet = table.conflict.hands[side], table.sheet(table.conflict.principal(side))
    if sheet.changes - hand.before.changes == hand.changes:
        for name in fields:
            setattr(sheet, name, getattr(hand.before, name))
    elif hand.drank and not sheet.retired:
        sheet.drunkenness = max(0, sheet.drunkenness - 1)
    sheet.changes += 1


def invited(conflict: FeegleConflict) -> Person:
    """Whoever must agree to the roll."""
    return conflict.acting if conflict.wailey else conflict.resisting


def sizes(table: FeegleTable, side: Side) -> dict[Pool, int]:
    """A side's own pools, as they were rolled or would be now."""
    conflict = table.conflict
    if side not in conflict.hands:
        return {"wailey": conflict.wailey}
    hand, sheet = conflict.hands[side], table.sheet(conflict.principal(side))
    if hand.dice:
        rolled = {pool: len(faces) for pool, faces in hand.dice.items()}
        return rolled | {
            "willpower": rolled["willpower"] - _added(conflict, side) - (conflict.levelled or {}).get(side, 0)
        }
    return {"willpower": sheet.willpower, "drunkenness": sheet.drunkenness, "wyrd": sheet.wyrd + hand.wyrd}


def with_extras(table: FeegleTable, side: Side, invoked: int) -> dict[Pool, int]:
    """The same with the room's dice and those of invocations, which join Willpower or Wailey."""
    pools = sizes(table, side)
    pools[next(iter(pools))] += _added(table.conflict, side) + invoked
    return pools


def _added(conflict: FeegleConflict, side: Side) -> int:
    return sum(part.dice for part in conflict.added(side))


def parts(table: FeegleTable, side: Side) -> list[Part]:
    conflict = table.conflict
    own = [Part(pool.title(), size, COLOURS[pool]) for pool, size in sizes(table, side).items()]
    if (brother := conflict.brother(side)) is None:
        return own
    lent = len(conflict.brothers_dice.get(side, ())) or table.sheet(brother).willpower
    return [*own, Part(brother.name, lent)]


def all_successes(conflict: FeegleConflict, side: Side) -> int:
    return successes(conflict.faces(side) + conflict.brothers_dice.get(side, ()))


def successes(faces: tuple[int, ...]) -> int:
    return sum(face <= SUCCESS for face in faces)


def strongest(conflict: FeegleConflict, side: Side) -> list[Pool]:
    """The pool with the highest die, then the next highest, then dice left. Several are a complete tie."""
    pools = conflict.hands[side].dice | {"wailey": conflict.faces(other(side))}
    ranked = {pool: sorted(pools[pool], reverse=True) for pool in HOUSE_ORDER}
    return [pool for pool, faces in ranked.items() if faces == max(ranked.values())]


def roll(table: FeegleTable) -> None:
    """A Feegle wins by matching the DM. Between Feegles, the defender wins a tie."""
    conflict = table.conflict
    for side in SIDES:
        who = conflict.principal(side)
        pools = with_extras(table, side, (conflict.levelled or {}).get(side, 0))
        rolled = {pool: table.roll(who, pool, size) for pool, size in pools.items()}
        if brother := conflict.brother(side):
            conflict.brothers_dice[side] = table.roll(brother, "support", table.sheet(brother).willpower)
        if side in conflict.hands:
            conflict.hands[side].dice = rolled
    mine, theirs = (all_successes(conflict, side) for side in SIDES)
    conflict.winner = "acting" if mine > theirs or (mine == theirs and conflict.wailey) else "resisting"
    tie = (
        "" if mine != theirs else " Matching is enough." if conflict.wailey else " The defender takes a tie."
    )
    won = "wins" if conflict.winner == "acting" else "loses"
    table.tell(
        f"{conflict.acting.name} {won}, with {count(mine, 'success', 'successes')} against {theirs}.{tie}"
    )
    table.note_witnesses()
    contests.give_verdict(table)
    conflict.steps = [Step(side, "consequence") for side in conflict.feegles if side != conflict.winner]
    conflict.steps += (Step(side, "dominance") for side in conflict.feegles)


def show_rolls(conflict: FeegleConflict) -> list[Block]:
    blocks: list[Block] = []
    for side in SIDES if conflict.rolls else ():
        hand = conflict.hands.get(side)
        pools: dict[Pool, tuple[int, ...]] = hand.dice if hand else {"wailey": conflict.faces(side)}
        blocks.append(
            heading(
                f"{conflict.principal(side).name}, with {count(all_successes(conflict, side), 'success', 'successes')}"
            )
        )
        blocks += (
            Faces(pool.title(), faces, _successes(faces), COLOURS[pool])
            for pool, faces in pools.items()
            if faces
        )
        if (brother := conflict.brother(side)) and (lent := conflict.brothers_dice.get(side)):
            blocks.append(Faces(brother.name, lent, _successes(lent)))
        if hand and hand.dominant:
            blocks.append(Line(hand.dominant.title(), label="Dominant", colour=COLOURS[hand.dominant]))
    if chosen := [face for each in conflict.rolls if each.label == "house" for face in each.faces]:
        blocks.append(Faces("The house", chosen, "to pick a consequence"))
    return blocks


def _successes(faces: tuple[int, ...]) -> str:
    return count(successes(faces), "success", "successes")
