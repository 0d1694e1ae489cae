"""Calling for a roll, declaring for it, and reading the dice."""

from collections.abc import Iterable
from copy import copy

from game.conflict import SIDES, Part, Person, Phase, Side, other
from game.dice import dice
from game.feegle.sheets import absence
from game.feegle.state import (
    COLOURS,
    DRUNK_BOXES,
    HOUSE_ORDER,
    MOST_WAILEY,
    MOST_WYRD,
    MOST_WYRD_ADDED,
    SUCCESS,
    WAILEY,
    FeegleConflict,
    FeegleSheet,
    FeegleTable,
    Hand,
    Pool,
    Step,
)
from game.moves import Choice, Move, Option, Ready, Verb, only
from game.refusal import Refusal
from game.screen import Block, Faces, Line, heading
from game.text import count, number, sentence


def attempt(table: FeegleTable, goal: str, wailey: int | None = None) -> None:
    """Against the house."""
    _begin(table, goal, wailey or table.rates[WAILEY])
    table.tell(f"{table.conflict.acting.name} tries his luck against Wailey {table.conflict.wailey}.")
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
    table.tell(f"{table.conflict.acting.name} squares up to {table.conflict.resisting.name}.")
    table.enter("consent")


def _begin(table: FeegleTable, goal: str, wailey: int) -> None:
    conflict = table.conflict
    conflict.kind, conflict.wailey, conflict.goal = "feegle", wailey, sentence(goal, "The goal")
    if not conflict.goal:
        raise Refusal("Say what is at stake, as in 'try Lift the whole sheep.'")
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
        return rolled | {"willpower": rolled["willpower"] - _added(conflict, side)}
    return {"willpower": sheet.willpower, "drunkenness": sheet.drunkenness, "wyrd": sheet.wyrd + hand.wyrd}


def with_room(table: FeegleTable, side: Side) -> dict[Pool, int]:
    """The same with the room's dice, which join Willpower or Wailey."""
    pools = sizes(table, side)
    pools[next(iter(pools))] += _added(table.conflict, side)
    return pools


def _added(conflict: FeegleConflict, side: Side) -> int:
    return sum(part.dice for part in conflict.added(side))


def parts(table: FeegleTable, side: Side) -> list[Part]:
    return [Part(pool.title(), size, COLOURS[pool]) for pool, size in sizes(table, side).items()]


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
        rolled = {pool: table.roll(who, pool, size) for pool, size in with_room(table, side).items()}
        if side in conflict.hands:
            conflict.hands[side].dice = rolled
    mine, theirs = (successes(conflict.faces(side)) for side in SIDES)
    conflict.winner = "acting" if mine > theirs or (mine == theirs and conflict.wailey) else "resisting"
    tie = (
        "" if mine != theirs else " Matching is enough." if conflict.wailey else " The defender takes a tie."
    )
    won = "wins" if conflict.winner == "acting" else "loses"
    table.tell(
        f"{conflict.acting.name} {won}, with {count(mine, 'success', 'successes')} against {theirs}.{tie}"
    )
    conflict.steps = [Step(side, "consequence") for side in conflict.feegles if side != conflict.winner]
    conflict.steps += (Step(side, "dominance") for side in conflict.feegles)


def show_rolls(conflict: FeegleConflict) -> list[Block]:
    blocks: list[Block] = []
    for side in SIDES if conflict.rolls else ():
        hand = conflict.hands.get(side)
        pools: dict[Pool, tuple[int, ...]] = hand.dice if hand else {"wailey": conflict.faces(side)}
        blocks.append(heading(f"{conflict.principal(side).name}, with {_successes(conflict.faces(side))}"))
        blocks += (
            Faces(pool.title(), faces, _successes(faces), COLOURS[pool])
            for pool, faces in pools.items()
            if faces
        )
        if hand and hand.dominant:
            blocks.append(Line(hand.dominant.title(), label="Dominant", colour=COLOURS[hand.dominant]))
    if chosen := [face for each in conflict.rolls if each.label == "house" for face in each.faces]:
        blocks.append(Faces("The house", chosen, "to pick a consequence"))
    return blocks


def _successes(faces: tuple[int, ...]) -> str:
    return count(successes(faces), "success", "successes")


def _check_feegle(table: FeegleTable, who: Person) -> None:
    if table.side(who) not in table.conflict.hands:
        raise Refusal(
            "That is for the Feegle. As DM you need do no more until the roll, but can 'lower' his Wyrd dice."
        )
    if table.conflict.phase == "consent":
        only(table, who, invited(table.conflict))


def _accept(table: FeegleTable, who: Person) -> None:
    if table.conflict.phase == "consent":
        table.tell(f"{who.name} takes it on.")
        table.enter("bidding")


class _Declaration(Verb[FeegleSheet, FeegleConflict]):
    phases = ("consent", "bidding")

    def check(self, table: FeegleTable, who: Person) -> None:
        _check_feegle(table, who)
        hand = table.conflict.hands[table.side(who)]
        if hand.drank or hand.wyrd:
            done = "had your drink" if hand.drank else "called on your Wyrd"
            raise Refusal(
                f"You have {done}. A roll takes one drink or one call on Wyrd, never both. Type 'ready'."
            )


class Drink(_Declaration):
    name = "drink"

    def check(self, table: FeegleTable, who: Person) -> None:
        super().check(table, who)
        if table.sheet(who).drunkenness >= DRUNK_BOXES:
            raise Refusal(
                f"At Drunkenness {DRUNK_BOXES} there is no drinking by choice. Try 'wyrd <n>' or 'ready'."
            )

    def offer(self, table: FeegleTable, who: Person) -> Option:
        sheet = table.sheet(who)
        return Option(
            "drink", f"Drunkenness rises to {sheet.drunkenness + 1}, for keeps. Talent: {sheet.drunk_talent}"
        )

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        _accept(table, who)
        sheet = table.sheet(who)
        sheet.drunkenness += 1
        table.conflict.hands[table.side(who)].drank = True
        count_change(table, table.side(who))
        table.pools_changed()
        table.tell(
            f"{who.name} takes a drink, and is at Drunkenness {sheet.drunkenness}. Talent: {sheet.drunk_talent}"
        )


class CallOnWyrd(_Declaration):
    name = "wyrd"

    def _most(self, table: FeegleTable, who: Person) -> int:
        return min(MOST_WYRD_ADDED, MOST_WYRD - table.sheet(who).wyrd)

    def check(self, table: FeegleTable, who: Person) -> None:
        super().check(table, who)
        if self._most(table, who) < 1:
            raise Refusal(f"Your Wyrd pool is {MOST_WYRD} already, and never exceeds it.")

    def offer(self, table: FeegleTable, who: Person) -> Option:
        most = self._most(table, who)
        meaning = f"Add 1 to {most} Wyrd dice, for this roll only. Talent: {table.sheet(who).wyrd_talent}"
        return Option("wyrd <n>", meaning, [Choice(f"Wyrd {n}", f"wyrd {n}") for n in range(1, most + 1)])

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        amount = number(move.text, 1, self._most(table, who), "The Wyrd dice you add")
        _accept(table, who)
        table.conflict.hands[table.side(who)].wyrd = amount
        table.pools_changed()
        table.tell(
            f"{who.name} calls on his Wyrd, for {dice(amount)}. Talent: {table.sheet(who).wyrd_talent}"
        )


class LowerWyrd(Verb[FeegleSheet, FeegleConflict]):
    """A player who is DM allows fewer Wyrd dice than the Feegle called on."""

    name = "lower"

    def _hand(self, table: FeegleTable, who: Person) -> Hand | None:
        return table.conflict.hands.get(other(table.side(who)))

    def check(self, table: FeegleTable, who: Person) -> None:
        if (hand := self._hand(table, who)) is None or hand.wyrd < 2:
            raise Refusal("Only a DM can lower Wyrd, once the Feegle has called on two dice or more.")

    def offer(self, table: FeegleTable, who: Person) -> Option:
        hand = self._hand(table, who)
        assert hand
        choices = [Choice(f"Allow {n}", f"lower {n}") for n in range(1, hand.wyrd)]
        return Option("lower <n>", "As DM, allow fewer Wyrd dice, if the talent hardly fits.", choices)

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        hand = self._hand(table, who)
        assert hand
        hand.wyrd = number(move.text, 1, hand.wyrd - 1, "The Wyrd dice you allow")
        table.pools_changed()
        table.tell(f"{who.name}, as DM, lowers the Wyrd to {dice(hand.wyrd)}.")


class ReadyToRoll(Ready[FeegleSheet, FeegleConflict]):
    phases: tuple[Phase, ...] = ("consent", "bidding")

    def check(self, table: FeegleTable, who: Person) -> None:
        _check_feegle(table, who)
        super().check(table, who)

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        _accept(table, who)
        super().play(table, who, move)


class Agree(Verb[FeegleSheet, FeegleConflict]):
    name = "agree"
    phases = ("consent",)

    def check(self, table: FeegleTable, who: Person) -> None:
        only(table, who, invited(table.conflict))

    def offer(self, table: FeegleTable, who: Person) -> Option:
        return Option("agree", "Take the roll on, and then declare.")

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        _accept(table, who)


class Refuse(Agree):
    name = "refuse"

    def offer(self, table: FeegleTable, who: Person) -> Option:
        return Option("refuse", "Decline, at no cost. Silence does the same.")

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        decline(table)


def decline(table: FeegleTable) -> None:
    table.tell(f"{invited(table.conflict).name} declines.")
    table.close("declined")


class CallOff(Verb[FeegleSheet, FeegleConflict]):
    name = "concede"
    is_minor = True
    phases = ("consent",)

    def check(self, table: FeegleTable, who: Person) -> None:
        if who.id != table.conflict.starter:
            raise Refusal("Type 'refuse' to decline the roll.")

    def offer(self, table: FeegleTable, who: Person) -> Option:
        return Option("concede", "Call it off.")

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        table.tell(f"{who.name} calls it off.")
        table.close("called off")
