"""The triggers that are switched on, already parsed, and the builders who are watching them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from game.screen import Line
from game.triggers.parsing import parse
from game.triggers.situation import TriggerEvent
from game.triggers.syntax import Script
from world.core.transactions import Cached, log_errors
from world.models import Trigger
from world.stage import notify, places
from world.triggers.situation import EVERY_ROOM


@dataclass(frozen=True)
class ParsedTrigger:
    row: Trigger
    script: Script
    room: int | None = None
    """For a zone's trigger, the room in which this copy listens."""

    def meeting(self, occasion: TriggerEvent) -> TriggerEvent:
        """An event as this trigger sees it."""
        return self.script.with_blanks(occasion if self.room is None else replace(occasion, room=self.room))


_parse = lru_cache(maxsize=20_000)(parse)
"""So that a change to one trigger does not have every other parsed again."""


def _load() -> dict[tuple[int, str], list[ParsedTrigger]]:
    found: dict[tuple[int, str], list[ParsedTrigger]] = {}
    for row in Trigger.objects.filter(is_on=True, is_removed=False).order_by("room", "number"):
        with log_errors(f"Reading trigger {row.pk}"):
            script = _parse(row.source)
            if script.is_zoned and script.event.word.actor:
                copies = {room: ParsedTrigger(row, script, room) for room in places.zone_with(row.room)}
            else:
                copies = {row.room: ParsedTrigger(row, script, EVERY_ROOM if script.is_zoned else None)}
            for room, copy in copies.items():
                found.setdefault((room, script.event_name), []).append(copy)
    return found


live = Cached(_load)
"""By room and event."""

tracers: defaultdict[int, set[int]] = defaultdict(set)


def trace(row: Trigger, text: str) -> None:
    notify.tell(tracers.get(row.room, ()), Line(text, "aside", f"Trace #{row.room}/{row.number}"))


def subject(row: Trigger) -> str:
    """How the audit log names a trigger."""
    return f"#{row.room}/{row.number}"
