"""Each connection's focus: the scene that its words and verbs go to. None is the room that its character stands in.

A connection also remembers where its player believes that their words go. When anything but its own command changes
that, its next line is handed back instead of being sent: see `misdirection`.

The focus that a character chose last, on any connection, is stored in their profile. A new connection starts with it.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db.models import Q

from game.clock import HOUR
from world.core.transactions import Cached, on_commit, transaction
from world.models import Profile
from world.stage import connections, rooms, sessions
from world.stage.connections import Connection


class Focus(NamedTuple):
    scene: int | None = None
    room: int | None = None
    """The room that its player last knew their character to be in."""
    was_lost: bool = False
    """Something else sent it back to the room, and its player has not spoken or chosen a focus since."""
    doubted_at: float = 0
    """The Unix time at which it was last told that its words may not go where it expects."""
    opened_at: float = 0
    """The Unix time at which its private scene was opened to all, until a line has been handed back for that."""


def _load_starts() -> dict[int, Focus]:
    rows = Profile.objects.filter(Q(focus__isnull=False) | Q(focus_was_lost=True))
    columns = rows.values_list("pk", "focus", "focus_was_lost")
    return {character: Focus(scene, was_lost=was_lost) for character, scene, was_lost in columns}


_UNSET = Focus()
_starts = Cached(_load_starts)
_uncommitted: Cached[dict[Connection, Focus]] = Cached(dict)
"""Changes that the open transaction has made. A rollback drops them."""
_last_closed: Cached[dict[int, tuple[float, Focus]]] = Cached(dict)
"""By character: when their last connection closed, and its focus."""
_borrowed: ContextVar[tuple[Connection | None, int | None] | None] = ContextVar("borrowed", default=None)


def held_by(connection: Connection) -> Focus:
    """The focus that a connection has between commands."""
    if changed := _uncommitted().get(connection):
        return changed
    return Focus._make(connection.remembered.get("focus", _UNSET))


def _scene_of(connection: Connection) -> int | None:
    """The scene that a connection is on just now, which may be for one command only."""
    if (loan := _borrowed.get()) and loan[0] is connection:
        return loan[1]
    return held_by(connection).scene


def _in_use(character: int) -> Connection | None:
    """The character's connection that is acting, or else the one that they typed on last."""
    return connections.acting_for(character) or max(
        sessions.connections_of([character]), key=lambda each: each.cmd_last_visible, default=None
    )


def chosen(character: int) -> int | None:
    """The scene that a character's connection in use is on between commands."""
    connection = _in_use(character)
    return held_by(connection).scene if connection else at_login(character)


def of(character: int) -> int | None:
    """The scene that a character's connection in use is on just now, which may be for one command only."""
    connection = _in_use(character)
    return _scene_of(connection) if connection else at_login(character)


def at_login(character: int) -> int | None:
    """The scene that a character's next connection will start on."""
    return _starts().get(character, _UNSET).scene


def watching(characters: Iterable[int], scene: int | None) -> list[Connection]:
    """The connections of some characters that are on a started scene just now, or with None on their room."""
    found = sessions.connections_of(characters)
    if _borrowed.get() or _uncommitted():
        return [each for each in found if _scene_of(each) == scene]
    return [
        each for each in found if each.remembered.get("focus", _UNSET)[0] == scene
    ]  # the same, but quicker


def is_busy(character: int) -> bool:
    """Whether a character is connected, and every connection of theirs is on a started scene."""
    theirs = sessions.connections_of([character])
    return bool(theirs) and all(held_by(each).scene for each in theirs)


def is_borrowed(character: int) -> bool:
    """Whether they are in the middle of a command that named its own scene."""
    loan = _borrowed.get()
    return bool(loan and loan[0] and loan[0].puid == character)


@contextmanager
def borrowed(character: int, scene: int | None) -> Iterator[None]:
    """Put a character's connection in use on a scene for the length of a block."""
    token = _borrowed.set((_in_use(character), scene))
    try:
        yield
    finally:
        _borrowed.reset(token)


def _room_of(connection: Connection) -> int | None:
    here = rooms.find_room_of(connection.puid or 0)
    return here.id if here else None


def _keep(connection: Connection, focus: Focus) -> None:
    """Change a connection's focus at once, whatever becomes of the open transaction."""
    if connection in _uncommitted():
        _uncommitted()[connection] = focus
    else:
        connection.remember("focus", tuple(focus))


@transaction()
def move(connection: Connection, scene: int | None, *, was_lost: bool = False) -> None:
    """Give a connection a new focus. `was_lost` says that it did not ask for it."""
    focus = held_by(connection)._replace(scene=scene, was_lost=was_lost, opened_at=0)
    if not was_lost:
        focus = focus._replace(room=focus.room if scene else _room_of(connection))
        store_for_login(connection.puid or 0, scene)
    _uncommitted.amend()[connection] = focus
    on_commit(lambda: _commit(connection))


def _commit(connection: Connection) -> None:
    if connection in _uncommitted():
        _keep(connection, _uncommitted().pop(connection))


@transaction()
def store_for_login(character: int, scene: int | None, *, was_lost: bool = False) -> None:
    """Store the focus that a character's next connection will start with."""
    starts, start = _starts.amend(), Focus(scene, was_lost=was_lost)
    if starts.get(character, _UNSET) != start:
        Profile.objects.filter(pk=character).update(focus=scene, focus_was_lost=was_lost)
        starts[character] = start


def begin(connection: Connection) -> None:
    """Give a connection that has just taken up a character its first focus.

    A client that has dropped and come back may still hold a line for the place where it was.
    """
    character = connection.puid or 0
    focus = _starts().get(character, _UNSET)._replace(room=_room_of(connection))
    closed_at, before = _last_closed().pop(character, (0.0, _UNSET))
    if time.time() - closed_at < HOUR:
        is_elsewhere = before.was_lost or before.scene != focus.scene
        focus = focus._replace(room=before.room, was_lost=focus.was_lost or is_elsewhere)
    _keep(connection, focus)


def note_closing(character: int, connection: Connection) -> None:
    """Keep a closing connection's focus for `begin`."""
    _last_closed()[character] = time.time(), held_by(connection)


def note_room(connection: Connection, room: int | None = None) -> None:
    """Note which room a connection's player believes their character to be in. By default it is the right one."""
    _keep(connection, held_by(connection)._replace(room=room or _room_of(connection)))


def note_aware(connection: Connection) -> None:
    """Note that a connection's player knows where their words go."""
    focus = held_by(connection)
    _keep(connection, focus._replace(room=_room_of(connection), was_lost=False))
    if focus.was_lost and _starts().get(connection.puid or 0, _UNSET).was_lost:
        store_for_login(connection.puid or 0, None)


def note_handed_back(connection: Connection) -> None:
    """Let a connection speak again, now that it has been told where its words go. Lines typed ahead stay in doubt."""
    _keep(connection, focus := held_by(connection)._replace(opened_at=0))
    if is_borrowed(connection.puid or 0):
        note_room(connection)
    elif focus.was_lost or focus.room != _room_of(connection):
        doubt(connection)
        note_aware(connection)


def doubt(connection: Connection, told_at: float = 0) -> None:
    """Note that a connection's words may not go where its player meant. By default they are being told so now."""
    _keep(connection, held_by(connection)._replace(doubted_at=told_at or time.time()))


def note_opened(characters: Iterable[int], scene: int) -> None:
    """Note that a private scene is now open, so that a line which was begun for its members is handed back."""
    for each in watching(characters, scene):
        _keep(each, held_by(each)._replace(opened_at=time.time()))


def is_in_doubt(connection: Connection) -> bool:
    """Whether the line that a connection is running may have been begun for another audience than it would reach."""
    focus, scene = held_by(connection), _scene_of(connection)
    if scene is None and focus.room != _room_of(connection):
        return True
    if scene == focus.scene and focus.opened_at and connection.begun_at <= focus.opened_at:
        return True
    if is_borrowed(connection.puid or 0):
        return False
    # The second comparison is for a system clock that has been set back.
    return focus.was_lost or connection.typed_at < focus.doubted_at <= time.time()
