"""What is said before a roll: taking it on or declining, a drink, and a call on Wyrd."""

from game.conflict import Person, Phase, Side, other
from game.dice import dice
from game.feegle.rolling import count_change, invited
from game.feegle.state import (
    DRUNK_BOXES,
    MOST_WYRD,
    MOST_WYRD_ADDED,
    FeegleConflict,
    FeegleSheet,
    FeegleTable,
    Hand,
)
from game.moves import Choice, Move, Option, Ready, Verb, named_side, only
from game.record import contests
from game.refusal import Refusal
from game.text import number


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


class Support(Verb[FeegleSheet, FeegleConflict]):
    """One brother adds the successes of his Willpower dice, which take no part in dominance."""

    name = "support"
    for_bystanders = True

    def _open_sides(self, conflict: FeegleConflict) -> list[Side]:
        return [side for side in conflict.feegles if side not in conflict.brothers]

    def check(self, table: FeegleTable, who: Person) -> None:
        if table.conflict.involves(who):
            raise Refusal("You are in this roll already.")
        table.sheet(who)
        if not self._open_sides(table.conflict):
            raise Refusal("A roll takes one brother, and this has its one.")

    def offer(self, table: FeegleTable, who: Person) -> Option:
        names = [table.conflict.principal(side).name for side in self._open_sides(table.conflict)]
        meaning = (
            f"Add your {table.sheet(who).willpower} Willpower dice. If he loses, you mark a Crivens! box."
        )
        return Option(
            "support <name>", meaning, [Choice(f"Support {each}", f"support {each}") for each in names]
        )

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        conflict, sides = table.conflict, self._open_sides(table.conflict)
        named = move.target or move.text
        side = named_side(table, named) if named or len(sides) > 1 else sides[0]
        if side not in sides:
            raise Refusal(
                f"{conflict.principal(side).name} has a brother beside him already, or rolls only Wailey."
            )
        table.join(who)
        conflict.brothers[side] = who.id
        table.pools_changed()
        table.tell(f"{who.name} piles in beside {conflict.principal(side).name}.")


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
        effect = "Withdraw your narration" if table.conflict.claim else "Decline"
        return Option("refuse", f"{effect}, at no cost. Silence does the same.")

    def play(self, table: FeegleTable, who: Person, move: Move) -> None:
        decline(table)


def decline(table: FeegleTable) -> None:
    if table.conflict.claim:
        contests.withdraw(table)
    else:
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
