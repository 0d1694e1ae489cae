"""What happens in conflicts, in the order in which one move publishes it."""

from game.conflict import Bonus, Conflict, Person
from game.prompts import ConflictView
from game.ruleset import AnyRuleset
from world.core.events import Event
from world.models import Fact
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
    watchers: list[Person]
    entries: list[str]
    """What its journal gained."""
    opened: bool
    rolled: bool
    freed: list[Person]
    fact: Fact | None


class ConflictClosed(_ConflictEvent, frozen=True):
    """A real conflict is over, and `fact` is what it wrote into the ledger, if anything."""

    fact: Fact | None
