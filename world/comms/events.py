"""Messages that have been sent."""

from game.conflict import Person
from world.core.events import Event
from world.models import CalendarEvent, Letter, Post, Request


class LetterDelivered(Event, frozen=True):
    letter: Letter


class PostMade(Event, frozen=True):
    who: Person
    post: Post


class RequestFiled(Event, frozen=True):
    who: Person
    request: Request
    text: str = ""
    dropped: tuple[int, ...] = ()
    """The author's old requests that were deleted to make room."""


class RequestAnswered(Event, frozen=True):
    who: Person
    request: Request
    verb: str
    """What they did: "answered", "added to", "closed" or "reopened"."""
    text: str = ""


class RequestAssigned(Event, frozen=True):
    who: Person
    request: Request


class RequestNoted(Event, frozen=True):
    """Staff have added a private note."""

    who: Person
    request: Request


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
