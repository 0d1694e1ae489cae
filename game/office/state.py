"""What office stores."""

from typing import Literal

from msgspec import Struct

from game.conflict import Conflict, Side
from game.sheet import Sheet, SheetSet
from game.table import Table

CORPORATE = ("productivity", "teamwork", "professionalism", "loyalty")
PERSONAL = ("charm", "wit", "nerve", "empathy")
APTITUDES = CORPORATE + PERSONAL
REALMS = {"corporate": CORPORATE, "personal": PERSONAL}
RANKS = {"employee": 1, "manager": 2}


class Leave(Struct, frozen=True):
    cause: Literal["sick", "burnout"]
    rate: str
    since: float


class OfficeSheet(Sheet):
    role: str = ""
    rank: int = 0
    soul: int = 0
    aptitudes: dict[str, int] = {}
    resting: list[str] = []
    """The last three aptitudes initiated with in each realm, oldest first."""
    leave: Leave | None = None
    called_in: float | None = None
    committed: dict[int, str] = {}
    """The aptitude with which they started each conflict that has yet to be rolled."""
    drained_by: dict[int, float] = {}
    """The game time at which each account last took soul from them, while that still guards them."""


class Offer(Struct, frozen=True):
    soul: int
    terms: str


class OfficeConflict(Conflict):
    issue: str = ""
    bouts: list[str] = []
    """The aptitude of each roll: the first, then any tie-breaks."""
    burned: dict[Side, int] = {}
    """For the coming roll."""
    paid: dict[int, int] = {}
    """All the soul that each character has burned, in case staff cancel."""
    supporters: dict[int, Side] = {}
    cap: int = 0
    offers: list[Offer] = []
    offer_open: bool = False
    promise: Literal["", "kept", "broken"] = ""
    """How whoever was given a bargain's promise has closed it."""


type OfficeSheets = SheetSet[OfficeSheet]
type OfficeTable = Table[OfficeSheet, OfficeConflict]
