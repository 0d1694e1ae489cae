"""The triggers that are switched on, already parsed, and the builders who are watching them."""

from collections import defaultdict
from dataclasses import dataclass

from game.screen import Line
from game.triggers.parsing import parse
from game.triggers.syntax import Script
from world.core.transactions import Cached, log_errors
from world.models import Trigger
from world.stage import notify


@dataclass(frozen=True)
class Live:
    row: Trigger
    script: Script


def _load() -> dict[tuple[int, str], list[Live]]:
    found: dict[tuple[int, str], list[Live]] = {}
    for row in Trigger.objects.filter(is_on=True, is_removed=False).order_by("room", "number"):
        with log_errors(f"Reading trigger {row.pk}"):
            script = parse(row.source)
            found.setdefault((row.room, script.event_name), []).append(Live(row, script))
    return found


live = Cached(_load)
"""By room and event."""

tracers: defaultdict[int, set[int]] = defaultdict(set)


def trace(row: Trigger, text: str) -> None:
    notify.tell(tracers.get(row.room, ()), Line(text, "aside", f"Trace #{row.room}/{row.number}"))


def subject(row: Trigger) -> str:
    """How the audit log names a trigger."""
    return f"#{row.room}/{row.number}"
