"""Each character's focus: the scene that their words and verbs go to. None is the room that they stand in."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q

from world.core.transactions import Cached, saving
from world.models import Profile

_LOST = 0
"""In `_stored`, for someone whose focus is on their room without their having chosen that."""


def _load() -> dict[int, int]:
    rows = Profile.objects.filter(Q(focus__isnull=False) | Q(focus_was_lost=True)).values_list("pk", "focus")
    return {character: scene or _LOST for character, scene in rows}


_stored = Cached(_load)
_for_one_command: dict[int, int | None] = {}
_doubted: dict[int, float] = {}


def chosen(character: int) -> int | None:
    """The focus that a character has between commands."""
    return _stored().get(character) or None


def of(character: int) -> int | None:
    """The focus that a character has just now, which may be for one command only."""
    return _for_one_command[character] if character in _for_one_command else chosen(character)


def on_their_room(characters: list[int]) -> list[int]:
    """Those of some characters whose focus is on their room just now."""
    stored = _stored()
    return [each for each in characters if not _for_one_command.get(each, stored.get(each))]


def is_borrowed(character: int) -> bool:
    """Whether they are in the middle of a command that named its own scene."""
    return character in _for_one_command


@contextmanager
def borrowed(character: int, scene: int | None) -> Iterator[None]:
    """Put a character's focus on a scene for the length of a block."""
    before = dict(_for_one_command)
    _for_one_command[character] = scene
    try:
        yield
    finally:
        _for_one_command.clear()
        _for_one_command.update(before)


@saving()
def move(character: int, scene: int | None, *, was_lost: bool = False) -> None:
    """Store a new focus. `was_lost` says that somebody else's action sent it back to the room."""
    stored = _stored.amend()
    Profile.objects.filter(pk=character).update(focus=scene, focus_was_lost=was_lost)
    stored.pop(character, None)
    if scene or was_lost:
        stored[character] = scene or _LOST
    _doubted.pop(character, None)


def was_lost(character: int) -> bool:
    """Whether their focus was sent back to the room, and they have not spoken or chosen one since."""
    return _stored().get(character) == _LOST


def doubt(character: int) -> None:
    """Note that a character's focus is not where they meant it to be, and that they are being told so now."""
    _doubted[character] = time.time()


def is_in_doubt(character: int, typed_at: float) -> bool:
    """Whether a line was typed before they could have read that."""
    return typed_at < _doubted.get(character, 0) <= time.time()  # the system's clock may have been set back
