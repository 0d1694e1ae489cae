"""What happens on channels and in pages."""

from game.conflict import Person
from game.screen import Line
from world.core.events import Event


class PageSent(Event, frozen=True):
    who: Person
    recipients: list[Person]
    line: Line


class ChannelSpoken(Event, frozen=True):
    who: Person
    line: Line
