"""What rocket stores: a sheet of Traits with their absences, and a conflict of bids."""

from typing import Literal

from msgspec import Struct

from game.conflict import Conflict, Side
from game.sheet import Sheet, SheetSet
from game.table import Table

ATTRIBUTES = ("physical", "social", "stealth", "intellectual", "mechanical", "technological")

type Equipment = Literal["gear", "data", "connections"]
type Cause = Literal["lost", "wounded", "disabled", "stolen"]

EQUIPMENT: tuple[Equipment, ...] = ("gear", "data", "connections")
_MOST_FORMER = 200


class Use(Struct):
    """A Trait's part in an open conflict."""

    conflict: int
    holder: int
    """The sheet that has it: its owner's, a borrower's or a thief's."""
    side: Side
    bid: bool
    stolen: bool = False
    spent: bool = False
    """Another conflict has lost the Trait since it was bid here, so this one cannot lose it again."""


class Spoil(Struct, frozen=True):
    """What a heist does to a piece that was staked in another conflict, once it comes free."""

    action: Literal["disable", "steal", "destroy"]
    rate: str
    place: int
    """How many of that heist's pieces return before it."""
    thief: int | None = None


class Trait(Struct, omit_defaults=True):
    name: str
    attribute: str
    equipment: Equipment | None = None
    use: Use | None = None
    destroyed: float | None = None
    """The game time at which it was destroyed."""
    also: list[Use] = []
    """The further conflicts in which it has been bid, each to resist a heist or a combat."""
    spoil: Spoil | None = None
    prize: bool = False
    """It is a title, beyond the sheet's budget."""

    @property
    def uses(self) -> list[Use]:
        return [self.use, *self.also] if self.use else []

    def use_in(self, conflict: int) -> Use | None:
        return next((each for each in self.uses if each.conflict == conflict), None)

    def set_use(self, conflict: int, use: Use | None) -> None:
        """Replace, add or with None remove its part in one conflict."""
        uses = [each for each in self.uses if each.conflict != conflict] + ([use] if use else [])
        self.use, self.also = (uses[0] if uses else None), uses[1:]


class Item(Struct, frozen=True):
    """A Trait in a schedule. Only in a thief's hourly queue can its owner be another sheet."""

    owner: int
    name: str


class Schedule(Struct):
    """Absent Traits that come back in order, one each time the named rate has run."""

    cause: Cause
    rate: str
    since: float
    items: list[Item]
    thief: int | None = None


class Grudge(Struct, frozen=True):
    """The bonus for foiling a heist, for one combat against the thief's sheet."""

    against: int
    name: str
    dice: int
    attributes: tuple[str, ...]
    since: float
    used_in: int | None = None
    """The open combat that it has joined."""

    def is_against(self, sheet: Sheet) -> bool:
        """Whether it was won against a sheet, or against one that the sheet succeeds."""
        return self.against == sheet.id or self.against in sheet.predecessors


class Retraining(Struct, frozen=True):
    at: float
    """Game time."""
    text: str


class RocketSheet(Sheet):
    traits: list[Trait] = []
    schedules: list[Schedule] = []
    orders: int | None = None
    """How many Traits to bid at a deadline; None for all."""
    grudges: list[Grudge] = []
    beaten: dict[str, float] = {}
    """When they last lost a heist or a combat that they did not start."""
    spared: float | None = None
    """The real time at which silence last saved them from a permanent loss."""
    retrained: list[Retraining] = []
    former: list[str] = []
    """The names of Traits that have been replaced. Old conflicts still show them, so a purge needs them."""
    inherited: list[str] = []
    """The Traits of its predecessor's whose absences it has taken over."""

    def note_replaced(self, name: str) -> None:
        self.former = [*self.former, name][-_MOST_FORMER:]


class Bid(Struct, frozen=True):
    """A die in a pool, as history remembers it."""

    side: Side
    bidder: int
    label: str


class RocketConflict(Conflict):
    bids: list[Bid] = []
    sides: dict[int, Side] = {}
    """The side that each helper chose."""
    reworded: list[Side] = []
    countered: str = ""
    """Resisting's counter-proposal, while Acting has yet to answer it."""
    piece: str = ""
    """The target of a heist."""
    lethal: bool = False
    was_meant_as_lethal: bool = False
    """Lethal stakes were asked for, and refused."""
    follow_up: int = 0
    """Dice that Acting brings from a heist that Resisting failed."""
    proposed: dict[Side, str] = {}
    """Rewordings that wait for the other side to agree."""
    is_accepted: bool = False
    """Resisting has accepted Acting's version, and can no longer refuse it."""
    is_denial: bool = False
    """Resisting has refused Acting's version, which is now a plain denial."""
    earned: int = 0
    """In a second look, the dice that won the fact, which its author starts with."""
    bid_before: list[str] = []
    """The author's Traits that are among those dice."""

    @property
    def has_bids(self) -> bool:
        return bool(self.bids)

    def dice_bid(self, character: int) -> int:
        return sum(bid.bidder == character for bid in self.bids)

    def has_bid(self, character: int) -> bool:
        return any(bid.bidder == character for bid in self.bids)


type RocketSheets = SheetSet[RocketSheet]
type RocketTable = Table[RocketSheet, RocketConflict]
