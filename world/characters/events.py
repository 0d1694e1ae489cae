"""What happens to characters and their sheets."""

from typing import Any, Literal

from game.conflict import Person, Player
from game.ruleset import AnyRuleset
from world.characters.sheet_view import SheetView
from world.core.events import Event


class SheetChanged(Event, frozen=True):
    """A sheet, or something that it holds, has been saved."""

    character: int
    view: SheetView[Any]
    has_just_retired: bool = False


class SheetRecovered(Event, frozen=True):
    """The game clock has done something to a sheet, such as bringing a Trait back."""

    character: int
    sentences: list[str]


class SheetStarted(Event, frozen=True):
    """A new sheet has entered play."""

    who: Person
    rules: AnyRuleset


class Created(Event, frozen=True):
    """A character has been made."""

    who: Player


class Renamed(Event, frozen=True):
    """A character has been renamed. `who` has the old name, and `name` is the new one."""

    who: Player
    name: str
    is_successor: bool = False
    """Whether the name is that of a new person, who takes the place of one who left play."""


class Deleting(Event, frozen=True):
    """A character is about to be deleted."""

    character: int
    name: str


class BlockMade(Event, frozen=True):
    who: Player
    other: Player


class Wanted(Event, frozen=True):
    """Someone who may be away is wanted: it is their move, they are invited or named, or an event is near.

    It holds no text of a scene's, so that it can be passed on outside the game.
    """

    character: int
    why: Literal["move", "invited", "called", "named", "event"]
    scene: int | None
    """None for a room's standing scene."""


class TokenMoved(Event, frozen=True):
    """A token has changed hands. With no `giver` it has been made, and with no `taker` it is gone."""

    name: str
    giver: Person | None
    taker: Person | None


class NoLongerWanted(Event, frozen=True):
    """The reason for a `Wanted` has gone, as when the line that named them is taken back."""

    character: int
    why: Literal["named"]
    scene: int
