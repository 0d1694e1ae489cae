"""Messages that have been sent."""

from game.conflict import Person
from game.screen import Line
from world.core.events import Event
from world.models import Letter, Post, Request


class PageSent(Event, frozen=True):
    who: Person
    recipients: list[Person]
    line: Line


class ChannelSpoken(Event, frozen=True):
    who: Person
    line: Line


class LetterDelivered(Event, frozen=True):
    letter: Letter
    number: int
    """Its place in its recipient's mailbox."""


class PostMade(Event, frozen=True):
    who: Person
    post: Post


class RequestFiled(Event, frozen=True):
    who: Person
    request: Request


class RequestAnswered(Event, frozen=True):
    who: Person
    request: Request
    verb: str
    """What they did: "answered", "added to", "closed" or "reopened"."""
