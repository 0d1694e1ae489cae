"""What feegle stores, and its numbers."""

from typing import Literal

from msgspec import Struct

from game.conflict import SIDES, Conflict, Person, Side, other
from game.screen import Colour
from game.settings import Whole
from game.sheet import Sheet, SheetSet
from game.table import Table

type Pool = Literal["willpower", "drunkenness", "wyrd", "wailey"]

HOUSE_ORDER: tuple[Pool, ...] = ("willpower", "wyrd", "drunkenness", "wailey")
"""Who dominates in a complete tie, unless a DM says otherwise."""
COLOURS: dict[Pool, Colour] = {
    "willpower": "cyan",
    "drunkenness": "yellow",
    "wyrd": "magenta",
    "wailey": "red",
}

DRUNK_BOXES = 5
CRIVENS_BOXES = 3
MOST_WYRD = 8
MOST_WYRD_ADDED = 6
MOST_WAILEY = 12
SUCCESS = 3
"""A die succeeds on this or less."""

WAILEY = Whole("feegle.wailey", 4, "The house's dice, in a room with no Wailey of its own.", 1, MOST_WAILEY)


class FeegleSheet(Sheet):
    descriptor: str = ""
    drunk_talent: str = ""
    wyrd_talent: str = ""
    willpower: int = 3
    drunkenness: int = 0
    wyrd: int = 0
    crivens: int = 0
    changes: int = 0
    """How many times conflicts have changed it."""


class Hand(Struct):
    """One Feegle's part in a roll."""

    before: FeegleSheet
    """The sheet as the conflict found it, in case staff cancel."""

    drank: bool = False
    wyrd: int = 0
    dice: dict[Pool, tuple[int, ...]] = {}
    """Their own pools, once rolled."""
    dominant: Pool | None = None
    suffered: list[str] = []
    changes: int = 0
    """How many of the sheet's changes since `before` are this conflict's."""


class Step(Struct, frozen=True):
    """Something still to be settled for one Feegle after the roll."""

    side: Side
    matter: Literal["consequence", "dominance", "recover", "riot"]


class FeegleConflict(Conflict):
    goal: str = ""
    wailey: int = 0
    """The DM's dice; none when Feegle meets Feegle."""
    hands: dict[Side, Hand] = {}
    steps: list[Step] = []
    brothers: dict[Side, int] = {}
    """The one Feegle who supports each side."""
    brothers_dice: dict[Side, tuple[int, ...]] = {}

    @property
    def feegles(self) -> list[Side]:
        return [side for side in SIDES if side in self.hands]

    @property
    def at_risk(self) -> list[Person]:
        return [*(self.principal(side) for side in self.feegles), *self.helpers]

    def brother(self, side: Side) -> Person | None:
        return next((who for who in self.helpers if who.id == self.brothers.get(side)), None)

    def dm(self, side: Side) -> Person:
        return self.principal(other(side))

    def faces(self, side: Side) -> tuple[int, ...]:
        """Every die that a side rolled, but for a brother's."""
        if side in self.hands:
            return tuple(face for faces in self.hands[side].dice.values() for face in faces)
        return next((roll.faces for roll in self.rolls if roll.label == "wailey"), ())


type FeegleSheets = SheetSet[FeegleSheet]
type FeegleTable = Table[FeegleSheet, FeegleConflict]
