"""What happens to facts."""

from game.conflict import Person
from world.core.events import Event
from world.models import Fact


class FactWritten(Event, frozen=True):
    fact: Fact
    author: Person


class FactUnlocked(Event, frozen=True):
    """A fact's lock has run out."""

    fact: Fact


class FactVoided(Event, frozen=True):
    fact: Fact
    staff: Person


class FactChanged(Event, frozen=True):
    """Whether a fact stands, is locked or is disputed has changed. It comes before any event that says why."""

    fact: Fact
