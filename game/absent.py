"""What stands in for a ruleset that has been removed, so that its conflicts can still be read."""

from fractions import Fraction

from game.conflict import Conflict, Part, Side
from game.refusal import Refusal
from game.ruleset import Odds, Ruleset
from game.screen import Block, Faces
from game.settings import SettingValues
from game.sheet import Sheet, SheetSet
from game.table import Table


class AbsentRuleset(Ruleset[Sheet, Conflict]):
    """Reads the fields that all rulesets share, and refuses to play."""

    verbs = ()
    sheet_type = Sheet
    conflict_type = Conflict

    def __init__(self, name: str) -> None:
        self.name = name

    def _refusal(self) -> Refusal:
        return Refusal(f"This game no longer plays {self.name}.")

    def set_field(self, sheet_set: SheetSet[Sheet], sheet: Sheet, name: str, value: str) -> None:
        raise self._refusal()

    def lacks(self, sheet: Sheet, rates: SettingValues) -> list[str]:
        raise self._refusal()

    def show_sheet(self, sheet_set: SheetSet[Sheet], sheet: Sheet) -> list[Block]:
        raise self._refusal()

    def sheet_state(self, sheet_set: SheetSet[Sheet], sheet: Sheet) -> dict[str, object]:
        raise self._refusal()

    def roll(self, table: Table[Sheet, Conflict]) -> None:
        raise self._refusal()

    def odds(self, table: Table[Sheet, Conflict]) -> Odds:
        raise self._refusal()

    def odds_between(self, first: int, second: int) -> Odds:
        raise self._refusal()

    def pool(self, table: Table[Sheet, Conflict], side: Side) -> list[Part]:
        return []

    def chance(self, table: Table[Sheet, Conflict]) -> Fraction:
        """Certainty for a side that has won. The pools are unknown, so otherwise even."""
        return {"acting": Fraction(1), "resisting": Fraction(0), None: Fraction(1, 2)}[table.conflict.winner]

    def show_rolls(self, conflict: Conflict) -> list[Block]:
        return [Faces(f"{roll.side}, {roll.label}", roll.faces) for roll in conflict.rolls]
