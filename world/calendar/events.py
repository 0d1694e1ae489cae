"""What happens on the calendar."""

from game.conflict import Person
from world.core.events import Event
from world.models import CalendarEvent


class EventPlanned(Event, frozen=True):
    who: Person
    event: CalendarEvent


class EventChanged(Event, frozen=True):
    """An event on the calendar has been moved or called off."""

    who: Person
    event: CalendarEvent


class EventNear(Event, frozen=True):
    event: CalendarEvent


class SignedUp(Event, frozen=True):
    who: Person
    event: CalendarEvent
