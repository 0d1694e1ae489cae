"""A conflict as structured state: `Sayso.Conflict` and `Sayso.Odds`. docs/clients.md describes each field."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.conflict import Margin, Pace, Part, Phase, Roll
from game.forms import Form
from game.gmcp import Message
from game.moves import Choice
from game.screen import Screen


class SideState(Struct, frozen=True):
    name: str
    dice: int
    parts: Sequence[Part]
    ready: bool
    stakes: str


class OptionState(Struct, frozen=True):
    verb: str
    usage: str
    meaning: str
    choices: Sequence[Choice]
    explanation: str = ""
    form: Form = ()
    """For one that has blanks and no choices."""
    replaces_question: bool = False


class AllIn(Struct, frozen=True):
    """How things would stand if each side bid all that it has."""

    dice: tuple[int, int]
    win: float
    chances: tuple[str, str]
    supposing: str = ""
    """Whose bids are supposed, as in "If both bid all they have"."""


class ConflictState(Message, frozen=True, kw_only=True):
    topic = "conflict"

    id: int
    ruleset: str
    room: int | None
    scene: int | None
    pace: Pace
    kind: str
    title: str
    attribute: str | None
    sparring: bool
    phase: Phase
    events: int
    waiting: Sequence[str]
    seconds: float | None
    seconds_to_help: float | None
    helpers: Sequence[str]
    sides: Sequence[SideState]
    win: float
    chances: tuple[str, str]
    if_all_bid: AllIn | None
    rolls: Sequence[Roll]
    dice: Screen
    question: Screen
    winner: str | None
    margin: Margin | None
    outcome: str | None
    result: Sequence[str]
    fact: int | None
    commitment: str
    seed: str | None
    moves: Sequence[str] = ()
    options: Sequence[OptionState] = ()
    appeals: int | None = None
    headline: str = ""
    """Who won, from the roll on, though the winner may still have something to decide."""
    wrote: str = ""
    """A sentence on the fact that it wrote, and its lock."""


class OddsState(Message, frozen=True):
    topic = "odds"

    win: float
    more: Mapping[str, object] = {}
    """The ruleset's own fields, which are sent beside `win`."""

    def payload(self) -> object:
        return {"win": self.win, **self.more}
