"""Handing a typed line to the room's exits and verbs, once the game has had its turn."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from commands import room_verbs
from game.conflict import Player
from game.triggers.situation import TriggerEvent
from world.channels import channels
from world.presence import arrivals
from world.roleplay import focus
from world.stage import rooms
from world.triggers import firing

_stands_for: ContextVar[str | None] = ContextVar("stands_for", default=None)
"""What the player typed, where that is not the line that is running. For a button it is empty."""


@contextmanager
def typed_as(line: str) -> Iterator[None]:
    """Run a command that stands for another line. With an empty one, as for a button, no room can take it."""
    token = _stands_for.set(line if _stands_for.get() is None else _stands_for.get())
    try:
        yield
    finally:
        _stands_for.reset(token)


def as_typed(running: str) -> str:
    """The line that the player typed, given the one that is running."""
    typed = _stands_for.get()
    return running if typed is None else typed


def take_exit(who: Player, line: str) -> bool:
    """Walk through the exit whose name is the whole line. Returns whether there was one."""
    here, line = rooms.find_room_of(who.id), as_typed(line)
    if not here or not line or (way := rooms.exit_typed(here.id, line)) is None:
        return False
    arrivals.walk(who, way)
    return True


def fire_verb(who: Player, line: str, *, with_blanks: bool) -> bool:
    """Set off the room's verbs that a line fits. Returns whether there were any."""
    here, line = rooms.find_room_of(who.id), as_typed(line)
    if not here or not line or "=" in line or focus.of(who.id) is not None:
        return False
    with_blanks = with_blanks and room_verbs.may_fill_blanks(line, channels.words_for(who))
    return firing.fire(here.id, TriggerEvent("command", who, text=line), with_blanks=with_blanks)
