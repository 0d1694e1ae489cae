"""What happens in conflicts, in the order in which one move publishes it."""

from game.briefing import Turn
from game.conflict import Bonus, Conflict, Person
from game.moves import Option
from game.prompts import ConflictView
from game.ruleset import AnyRuleset
from world.core.events import Event
from world.models import ConflictRow, Fact
from world.roleplay.scenes import Scene


class _ConflictEvent(Event, frozen=True):
    scene: Scene
    rules: AnyRuleset
    conflict: Conflict


class ConflictOpening(_ConflictEvent, frozen=True):
    """A real conflict is about to open. A listener in the transaction may refuse it, or add to `bonuses`."""

    bonuses: list[Bonus]


class PlayersJoined(_ConflictEvent, frozen=True):
    characters: list[int]


class ConflictClosing(_ConflictEvent, frozen=True):
    """A conflict is about to be saved as closed. A listener in the transaction may still add to its result."""


class PlayersLeft(_ConflictEvent, frozen=True):
    """It has closed, or has let its helpers go."""

    characters: list[int]


class ConflictChanged(_ConflictEvent, frozen=True):
    """A move, a deadline or a change of bystanders has been saved."""

    view: ConflictView
    turn: Turn
    readers: list[Person]
    """Those who are shown it now."""
    options: dict[int, dict[str, Option]]
    """What each reader, and each of its players who is connected, can do."""
    offered: dict[int, list[str]]
    """The verbs that each had been told of before."""
    awaited: list[int]
    """The characters that it has just begun to wait for, or has reminded."""
    is_waiting_for_others: bool
    """Whether it waits for anyone else than before."""
    freed: list[Person]
    fact: Fact | None


class StakesChanged(_ConflictEvent, frozen=True):
    """A conflict over a claim has opened, or gained a helper, or one of its versions has changed."""

    readers: list[Person]


class ConflictClosed(_ConflictEvent, frozen=True):
    """A real conflict is over, and `fact` is what it wrote into the ledger, if anything."""

    fact: Fact | None


class ConflictPublished(Event, frozen=True):
    """A closed conflict has become public, since its private scene has been published."""

    row: ConflictRow
