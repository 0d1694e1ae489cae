"""What happens in scenes."""

from game.conflict import Person
from world.core.events import Event
from world.models import Fact, SceneLog, Utterance
from world.roleplay.scenes import Scene


class LineAdded(Event, frozen=True):
    """A line has been stored in a scene. `who` is None for a trigger's."""

    scene: Scene
    line: Utterance
    who: Person | None
    words: str
    """What was typed, without the name or the "says" that the line has."""


class Narrated(Event, frozen=True):
    """Follows the `LineAdded` of a narration."""

    scene: Scene
    claim: Utterance
    who: Person


class ClaimCited(Event, frozen=True):
    scene: Scene
    claim: Utterance
    fact: Fact
    who: Person


class ClaimWithdrawn(Event, frozen=True):
    scene: Scene
    claim: Utterance
    who: Person


class NarrationSettled(Event, frozen=True):
    """Nobody objected in time. `fact` is None if its author's block kept a witness from doing so."""

    scene: Scene
    claim: Utterance
    author: Person
    fact: Fact | None


class LogStarted(Event, frozen=True):
    scene: Scene
    log: SceneLog
    who: Person


class LogStopped(Event, frozen=True):
    """`cause` is whoever stopped it, or else why it stopped by itself."""

    log: SceneLog
    cause: Person | str


class LogConsentChanged(Event, frozen=True):
    log: SceneLog
    who: Person
    agrees: bool
