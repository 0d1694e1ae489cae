"""The event that sets triggers off."""

from game.triggers.situation import TriggerEvent
from world.core.events import Event


class RoomEvent(Event, frozen=True):
    """Something has happened that a room's triggers may be waiting for. A plugin publishes this for its own words."""

    room: int
    what: TriggerEvent
