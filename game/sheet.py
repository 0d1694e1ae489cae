"""What the sheets of all rulesets have in common."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from game.settings import SettingValues


class Opponent(Struct):
    """What an opponent's sheet has and a player's does not."""

    made_from: str
    """A digest of the template, by which a change to that is noticed."""
    orders: int | None = None
    """The most dice that it adds to a roll; None for all that it can."""
    worn_since: float | None = None
    """The game time at which its rest began."""


class Sheet(Struct, kw_only=True):
    """The stored document. A field added later needs a default, so that older documents still load."""

    version: int = 1
    id: int = 0
    name: str = ""
    played: bool = False
    """It has been through a real conflict, and can no longer be redone."""
    retired: str = ""
    """How the character left play; empty while they are in it."""
    started: float = 0
    """The real time at which it entered play."""
    opponent: Opponent | None = None
    predecessors: list[int] = []
    """The latest few of the character's sheets that left play before it."""
    invoked: int = 0
    """How many of its invocations are spent."""
    invoked_since: float = 0
    """The game time from which the next of those is on its way back."""
    titles: list[str] = []


@dataclass(kw_only=True)
class SheetSet[S: Sheet]:
    """Sheets that must be read together, by id, with the game time and the rates to read them at."""

    sheets: dict[int, S]
    now: float
    rates: SettingValues


@dataclass(frozen=True)
class Template:
    """A ready-made character: values for `chargen/set`, field by field."""

    blurb: str
    fields: Mapping[str, str]


@dataclass(frozen=True)
class News:
    """Something that time did to a sheet, for its player."""

    sheet: int
    text: str
