"""How services say that something happened in a room, without knowing who listens.

Triggers react to almost every service and act through several, so calling them directly would tie all the
services into a ring. `world.triggers.firing` puts itself here when it is imported.
"""

from collections.abc import Callable

from game.conflict import Bonus, Conflict
from game.ruleset import AnyRuleset
from game.triggers.situation import TriggerEvent

listeners: list[Callable[[int, TriggerEvent], object]] = []
gates: list[Callable[[int, AnyRuleset, TriggerEvent], list[Bonus]]] = []


def happen(room: int, occasion: TriggerEvent) -> None:
    """Listeners act only once the present transaction, if there is one, has committed."""
    for listener in listeners:
        listener(room, occasion)


def opening(room: int, rules: AnyRuleset, conflict: Conflict) -> list[Bonus]:
    """Ask whether a conflict may open, and with what added dice."""
    return [bonus for gate in gates for bonus in gate(room, rules, _of("challenge", conflict))]


def closed(room: int, conflict: Conflict) -> None:
    happen(room, _of("resolve", conflict))


def _of(event: str, conflict: Conflict) -> TriggerEvent:
    return TriggerEvent(
        event,
        *conflict.principals,
        kind=conflict.kind,
        attribute=conflict.attribute,
        winner=conflict.winner or "",
        margin=conflict.margin or "",
        depth=conflict.depth,
    )
