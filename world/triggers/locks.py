"""Exits that are locked by a condition in the triggers' language."""

from functools import lru_cache

from game.conflict import Person
from game.refusal import Refusal
from game.triggers.parsing import parse_lock
from game.triggers.situation import TriggerEvent
from world.models import Trigger
from world.triggers.situation import InRoom

_parsed = lru_cache(maxsize=1000)(parse_lock)


def lets_pass(room: int, condition: str, who: Person) -> bool:
    """Whether someone meets a lock's condition. Nobody meets one whose word has gone with its plugin."""
    try:
        return _parsed(condition).holds(InRoom(Trigger(room=room), TriggerEvent("leave", who)))
    except Refusal:
        return False
