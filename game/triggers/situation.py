"""What a trigger may see and do. There is no way from here to change a sheet or a fact."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from game.conflict import Person, Side


@dataclass(frozen=True)
class TriggerEvent:
    """Something that happened in a room."""

    event: str
    actor: Person | None = None
    target: Person | None = None
    text: str = ""
    """What was said, typed or written into the ledger."""
    hour: int | None = None
    kind: str = ""
    attribute: str = ""
    winner: str = ""
    margin: str = ""
    changed: bool = False
    depth: int = 0
    """How long a chain of triggers led to it, by way of a conflict."""
    room: int | None = None
    """Where it happened, for a trigger that listens in a whole zone."""
    number: int | None = None
    words: str = ""
    """With `number`, what was typed in the blanks of a room's verb."""
    at: float | None = None
    """The game time at which an hour began. One that is struck late is judged by its own date."""
    plot: tuple[str, ...] = ()
    """The number and the key of the plot that has moved or finished."""
    status: str = ""
    """That plot's."""


class Situation(Protocol):
    occasion: TriggerEvent

    def room_name(self) -> str: ...
    def hour(self) -> int: ...
    def percentile(self) -> int:
        """A number from 0 to 99, by chance."""

    def counter(self, name: str) -> int:
        """A flag is a counter that is not zero. Its name may start with "actor:", "zone:" or "world:"."""

    def is_locked(self, exit_name: str) -> bool: ...
    def traits(self, who: Person | None) -> list[str]: ...
    def values(self, who: Person | None) -> Mapping[str, int | str]: ...
    def fact_status(self, number: int) -> tuple[bool, bool]:
        """Whether it stands, and whether it is locked."""

    def knows(self, words: str) -> bool:
        """Whether a fact that stands has all these words."""

    def is_named(self, who: Person | None, name: str) -> bool: ...
    def has_role(self, who: Person | None, role: str) -> bool: ...
    def holds(self, who: Person | None, token: str) -> bool: ...
    def is_in_group(self, who: Person | None, group: str) -> bool: ...
    def plot_state(self, plot: str) -> tuple[int, str]:
        """Where a plot's track stands, and its status, which is empty if there is no such plot."""

    def start_plot(self, plot: str) -> None: ...
    def today(self) -> tuple[int, int, int | None]:
        """The day of the week, from 0 for Monday; the day of the month; and the month, if there is a calendar."""

    def give(self, who: Person | None, token: str, description: str) -> None: ...
    def take(self, who: Person | None, token: str) -> None: ...
    def set_hidden(self, exit_name: str, hidden: bool) -> None: ...
    def emit_in_zone(self, text: str) -> None: ...
    def emit(self, text: str) -> None: ...
    def tell(self, who: Person | None, text: str) -> None: ...
    def set_counter(self, name: str, value: int, lasts: int | None, *, keep_expiry: bool = False) -> None: ...
    def set_locked(self, exit_name: str, locked: bool) -> None: ...
    def move_actor(self, exit_name: str) -> None: ...
    def later(self, delay: int, effect: str) -> None: ...
    def hazard(self, dice: int, text: str) -> None: ...
    def forbid(self, reason: str) -> None: ...
    def bonus(self, side: Side, dice: int, reason: str) -> None: ...
