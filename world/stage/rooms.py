"""Rooms and exits, as plain values."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from evennia.objects.models import ObjectDB
from evennia.server.models import ServerConfig
from evennia.utils.utils import class_from_module

from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.text import bare
from world.core import clock
from world.stage import ROOM
from world.stage import places as _places

FORCED = "forced"
"""Evennia's `move_type` for a move that the character did not choose."""
_MOST_SEARCHED = 60

_MOST_REACHED = 300


@dataclass(frozen=True)
class RoomInfo:
    id: int
    name: str
    ruleset: AnyRuleset | None
    difficulty: int | None
    """The dice that the house rolls here, where a builder chose a number."""


@dataclass(frozen=True)
class ExitInfo:
    id: int
    name: str
    aliases: tuple[str, ...]
    origin: int
    destination: int
    locked: bool
    is_hidden: bool = False
    condition: str = ""
    """The condition that lets someone pass while it is locked."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


def lookup(dbid: int) -> Any:
    """An Evennia object, or None if it has been deleted."""
    return ObjectDB.get_cached_instance(dbid) or ObjectDB.objects.filter(id=dbid).first()


@cache
def _room_class() -> Any:
    """The room typeclass, which sits above this package. A plugin's subclass of it is a room too."""
    return class_from_module(ROOM)


def _info(room: Any) -> RoomInfo:
    return RoomInfo(room.id, room.db_key, RULESETS.get(room.ruleset), room.difficulty)


def info(room: int) -> RoomInfo | None:
    found = lookup(room)
    return _info(found) if isinstance(found, _room_class()) else None


def _every_room() -> Any:
    return _room_class().objects.all_family().order_by("id")


def names() -> dict[int, str]:
    """Every room's name, by id. It loads no object."""
    return dict(_every_room().values_list("id", "db_key"))


def attribute_of_each(key: str, among: list[int] | None = None) -> dict[int, Any]:
    """An Attribute of every room that has it, or of some, in one query. Evennia would make one for each room."""
    found = _every_room() if among is None else _every_room().filter(pk__in=among)
    having = found.filter(db_attributes__db_key=key, db_attributes__db_category=None)
    return dict(having.values_list("id", "db_attributes__db_value"))


def described(named: dict[int, str]) -> list[RoomInfo]:
    """A `RoomInfo` for each room in a part of what `names` returns, in the same order."""
    rulesets, difficulties = (attribute_of_each(key, list(named)) for key in ("ruleset", "difficulty"))
    return [
        RoomInfo(room, name, RULESETS.get(rulesets.get(room, "")), difficulties.get(room))
        for room, name in named.items()
    ]


def all_rooms() -> list[RoomInfo]:
    return described(names())


def leading_to(room: int) -> list[int]:
    """The rooms that have an exit to this one."""
    doors = ObjectDB.objects.filter(db_destination_id=room, db_location__isnull=False)
    return sorted(set(doors.values_list("db_location_id", flat=True)))


def find_room_of(character: int) -> RoomInfo | None:
    puppet = ObjectDB.get_cached_instance(character)
    return info(puppet.db_location_id) if puppet and puppet.db_location_id else None


def room_of(character: int) -> RoomInfo:
    if (found := find_room_of(character)) is None:
        raise Refusal("You are nowhere. Type 'home' to return to the lobby.")
    return found


def last_room(character: int) -> int | None:
    """Where a character who is offline will be when they return."""
    found = lookup(character) if character > 0 else None
    room = found.db.prelogout_location if found else None
    return int(room.id) if room and room.id else None


def lobby() -> int:
    """The room in which new characters start."""
    return int(ServerConfig.objects.conf("sayso_lobby", default=0))


def description(thing: int) -> str:
    """The description of a room, an exit or an object."""
    return str(lookup(thing).db.desc or "")


def exits(room: int, viewer: int | None = None) -> list[ExitInfo]:
    """A room's exits. One is `locked` if its lock could stop anyone, or with a `viewer`, if it stops them.

    A viewer is not shown the hidden ones.
    """
    found = lookup(room)
    if not found:
        return []
    character = lookup(viewer) if viewer else None
    return [
        ExitInfo(
            each.id,
            each.db_key,
            tuple(sorted(each.aliases.all())),
            room,
            each.db_destination_id,
            is_locked(each, character),
            bool(each.db.is_hidden),
            each.db.condition or "",
        )
        for each in sorted(found.exits, key=lambda each: each.id)
        if not (viewer and each.db.is_hidden)
    ]


def is_kept_out(room: int, character: Any) -> bool:
    """Whether a room's keeper has closed it to an Evennia character. Nobody keeps staff out."""
    is_staff = character.account and character.account.check_permstring("Admin")
    return _places.is_closed_to(room, character.id) and not is_staff


def is_locked(door: Any, character: Any = None) -> bool:
    """Whether an Evennia exit's `traverse` lock could stop anyone, or stops this character.

    The game's owner passes every lock, and is still shown a plain one as locked.
    """
    if (
        character
        and door.db_destination_id in _places.kept()
        and is_kept_out(door.db_destination_id, character)
    ):
        return True
    lock = door.locks.get("traverse")
    if lock in ("traverse:all()", "traverse:true()"):
        return False
    return character is None or lock == "traverse:false()" or not door.access(character, "traverse")


def exits_by_name(room: int, viewer: int | None = None) -> dict[str, ExitInfo]:
    """Each exit, under its name and each of its aliases."""
    return {name: way for way in exits(room, viewer) for name in way.names}


def exit_typed(room: int, line: str) -> ExitInfo | None:
    """The exit whose name or alias is the whole of a typed line."""
    return next((way for way in exits(room) if bare(line).lstrip("+@") in map(bare, way.names)), None)


def things(room: int) -> dict[str, int]:
    """The ids of the plain Evennia objects in a room, by name. Only a plugin makes any."""
    return {each.db_key: each.id for each in lookup(room).contents_get(content_type="object")}


def usable_exits(character: int) -> list[ExitInfo]:
    """The exits that a character could take now."""
    here = find_room_of(character)
    if here is None:
        return []
    return [way for way in exits(here.id, character) if _lets_pass(lookup(way.id), lookup(character))]


def _lets_pass(door: Any, character: Any) -> bool:
    return bool(door.access(character, "traverse")) and not is_kept_out(door.db_destination_id, character)


def is_behind_a_lock(room: int, character: int) -> bool:
    """Whether every way to a room, from the lobby or from where a character is, has a lock that stops them.

    It searches backwards from the room. After `_MOST_SEARCHED` rooms it stops, and takes the room to be open.
    """
    traveller = lookup(character)
    starts, reached, edge, is_stopped = {lobby(), traveller.db_location_id}, {room}, {room}, False
    while edge and not reached & starts and len(reached) < _MOST_SEARCHED:
        doors = ObjectDB.objects.filter(db_destination_id__in=edge).exclude(db_location_id__in=reached)
        passable = {each: not is_locked(each, traveller) for each in doors}
        is_stopped = is_stopped or not all(passable.values())
        edge = {each.db_location_id for each, can_pass in passable.items() if can_pass}
        reached |= edge
    return (is_stopped and not edge) or is_kept_out(room, traveller)


def traverse(character: int, way: ExitInfo) -> None:
    """Walk through an exit, if its lock allows."""
    traveller, door = lookup(character), lookup(way.id)
    if not _lets_pass(door, traveller):
        raise Refusal(door.db.err_traverse or f"The way {way.name} is locked.")
    clock.check_writable()
    door.at_traverse(traveller, door.destination)


def send_through(character: int, room: int, exit_name: str) -> None:
    """Move a character out of a room by an exit, online or not. It does nothing if they have left."""
    traveller = lookup(character)
    way = next((each for each in exits(room) if each.name == exit_name), None)
    if traveller is None or way is None:
        return
    if traveller.db_location_id == room:
        traveller.move_to(lookup(way.destination), move_type=FORCED, exit_obj=lookup(way.id))
    elif traveller.location is None and last_room(character) == room:
        traveller.db.prelogout_location = lookup(way.destination)


def teleport(character: int, room: int, *, forced: bool = False) -> None:
    clock.check_writable()
    lookup(character).move_to(lookup(room), move_type=FORCED if forced else "teleport")


def reachable() -> Iterator[tuple[RoomInfo, tuple[str, ...]]]:
    """The rooms that a newcomer can walk to from the lobby, nearest first, each with its way."""
    ways: dict[int, tuple[str, ...]] = {lobby(): ()}
    waiting = deque(ways)
    for _ in range(_MOST_REACHED):
        if not waiting:
            return
        if room := info(waiting.popleft()):
            yield room, ways[room.id]
            for way in exits(room.id):
                if not (way.locked or way.is_hidden or way.condition) and way.destination not in ways:
                    ways[way.destination] = (*ways[room.id], way.name)
                    waiting.append(way.destination)
