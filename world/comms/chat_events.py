"""What happens on channels and in pages."""

from game.conflict import Person
from world.core.events import Event
from world.models import Channel, ChannelLine, PageCopy


class PageSent(Event, frozen=True):
    who: Person
    recipients: list[Person]
    page: PageCopy
    """The sender's copy."""


class ChannelSpoken(Event, frozen=True):
    who: Person
    line: ChannelLine


class InvitedToChannel(Event, frozen=True):
    who: Person
    channel: Channel
    guest: Person


class RemovedFromChannel(Event, frozen=True):
    who: Person
    channel: Channel
    other: Person


class ChannelClosed(Event, frozen=True):
    who: Person
    name: str
    listeners: list[int]
