"""What happens in scenes."""

from game.conflict import Person
from world.core.events import Event
from world.models import Fact, Member, Npc, SceneLog, Statement, Utterance
from world.roleplay.scenes import Scene, StartedScene
from world.stage.connections import Connection


class LineAdded(Event, frozen=True):
    """A line has been stored in a scene. `who` is None for a trigger's."""

    scene: Scene
    line: Utterance
    who: Person | None
    words: str
    """What was typed, without the name or the "says" that the line has."""
    shown_to: list[int]
    """Those of its witnesses who are to see it now."""


class LineCorrected(Event, frozen=True):
    """Its author has changed a line's words, or taken it back."""

    scene: Scene
    line: Utterance
    who: Person
    before: str
    """Its text until now."""


class LinesRead(Event, frozen=True):
    """A member who had fallen behind is being brought up to date, since a new line is on its way to them."""

    scene: StartedScene
    character: int
    lines: list[Utterance]


class LineMissed(Event, frozen=True):
    """A started scene has a new line for these members, who were not watching."""

    scene: StartedScene
    characters: list[int]


class ScenesChanged(Event, frozen=True):
    """Something in these characters' lists of scenes has changed."""

    characters: list[int]


class NpcCreated(Event, frozen=True):
    npc: Npc
    who: Person


class NpcDeleting(Event, frozen=True):
    """An NPC is about to be deleted."""

    npc: Npc


class NpcShared(Event, frozen=True):
    npc: Npc
    who: Person
    other: Person


class FocusMoved(Event, frozen=True):
    """One of a character's connections has turned to another scene."""

    who: Person
    connection: Connection
    before: int | None
    after: int | None
    reason: str
    """Why, if it is not because they asked."""
    was_busy: bool
    is_busy: bool
    """Whether none of their connections is on their room now."""


class Invited(Event, frozen=True):
    scene: StartedScene
    who: Person
    guest: Person


class MembersChanged(Event, frozen=True):
    scene: StartedScene


class PaceChanged(Event, frozen=True):
    scene: StartedScene


class SceneConsentChanged(Event, frozen=True):
    scene: StartedScene
    who: Person
    agrees: bool


class Narrated(Event, frozen=True):
    """Follows the `LineAdded` of a narration."""

    scene: Scene
    claim: Utterance
    who: Person


class StatementMade(Event, frozen=True):
    """A narration or a version has been made or reworded. `also_shown` saw it from outside the scene's audience."""

    scene: Scene
    statement: Statement
    also_shown: list[int] = []


class NarrationSettled(Event, frozen=True):
    """Nobody objected in time. If `fact` is None, `why_not` says what keeps it out of the ledger."""

    scene: Scene
    claim: Utterance
    author: Person
    fact: Fact | None
    why_not: str = ""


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


class NpcShown(Event, frozen=True):
    """An NPC has been used in public for the first time."""

    npc: Npc


class PastShared(Event, frozen=True):
    """Someone agrees that newcomers may read what they wrote in private. `waiting` are those who have not."""

    scene: StartedScene
    who: Person
    waiting: list[Member]


class SceneEnded(Event, frozen=True):
    scene: StartedScene


class PublishingChanged(Event, frozen=True):
    """A started scene has gone on the web, or come off it."""

    scene: StartedScene
