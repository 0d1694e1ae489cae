"""Messages that have been sent."""

from game.conflict import Person
from world.core.events import Event
from world.models import Letter, Post, Request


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
