"""What happens to facts."""

from game.conflict import Person
from world.core.events import Event
from world.models import Fact, Naming, Question, Statement


class FactWritten(Event, frozen=True):
    """A fact has entered the public record: it is new, or it was a secret and has been revealed."""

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


class FactOverridden(Event, frozen=True):
    """Staff have locked a fact as canon, or unlocked it."""

    fact: Fact
    staff: Person


class CharactersNamed(Event, frozen=True):
    """A statement that is new, or newly worded, names these characters."""

    statement: Statement
    namings: list[Naming]


class Vetoed(Event, frozen=True):
    naming: Naming


class VetoUndone(Event, frozen=True):
    naming: Naming
    staff: Person


class QuestionAsked(Event, frozen=True):
    question: Question


class QuestionSettled(Event, frozen=True):
    question: Question


class StatementReworded(Event, frozen=True):
    """It is about to be given a new text."""

    statement: Statement


class StatementDropped(Event, frozen=True):
    """It has lost, or been struck or withdrawn, before it was a fact."""

    statement: Statement


class StatementReleased(Event, frozen=True):
    """A statement that a veto held back has been written."""

    statement: Statement
    fact: Fact


class SecretTold(Event, frozen=True):
    fact: Fact
    who: Person
    listener: Person


class SecretRevealed(Event, frozen=True):
    """It follows the fact's `FactWritten`. `who` is None if its scene was published."""

    fact: Fact
    who: Person | None
    knowers: list[int]


class AgreementAsked(Event, frozen=True):
    """Someone would pass on a secret that answered the `awaited` character's claim."""

    fact: Fact
    who: Person
    awaited: int


class AgreementGiven(Event, frozen=True):
    fact: Fact
    who: Person
