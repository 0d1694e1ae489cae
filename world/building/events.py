"""What builders do that players are told of. Any other change to a room is a `RoomChanged`."""

from game.conflict import Person
from world.core.events import Event
from world.stage.rooms import RoomInfo


class _Change(Event, frozen=True):
    who: Person
    room: RoomInfo
    description: str
    """The change in words, as the audit log has it."""


class RulesetChanged(_Change, frozen=True):
    pass


class SharingChanged(_Change, frozen=True):
    other: Person


class Summoned(_Change, frozen=True):
    """Staff are about to bring `other` to the room."""

    other: Person
