"""Characters coming and going, and changes to the rooms around them."""

from game.conflict import Player
from world.core.events import Event
from world.stage.rooms import RoomInfo


class Connected(Event, frozen=True):
    who: Player
    room: RoomInfo
    is_first: bool
    """They had no other connection."""


class ConnectionClosed(Event, frozen=True):
    """One of a character's connections has gone. `Disconnected` follows if it was their last."""

    who: Player
    focus: int | None


class Disconnected(Event, frozen=True):
    """A character's last connection has ended."""

    who: Player
    room: int


class Leaving(Event, frozen=True):
    """A character is about to walk out. `destination` is the name of the room that they are going to."""

    who: Player
    room: RoomInfo
    destination: str


class Arrived(Event, frozen=True):
    who: Player
    room: RoomInfo
    origin: RoomInfo | None


class RoomChanged(Event, frozen=True):
    """A room's name, exits or sparring partners have changed."""

    room: int


class AskedToMeet(Event, frozen=True):
    who: Player
    other: Player
    room: RoomInfo
    """Where `who` is."""
