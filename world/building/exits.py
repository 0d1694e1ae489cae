"""Making and changing exits."""

from collections.abc import Sequence

from game import places
from game.conflict import Person, Player
from game.names import check_is_name, choose
from game.refusal import Refusal
from game.text import Prose, bare, fold
from game.triggers.cautions import trait_as_key
from game.triggers.parsing import parse_lock
from world.building.ownership import check_destination, check_editor, own_room, record_change
from world.stage import building as stage
from world.stage import rooms
from world.stage.rooms import ExitInfo, RoomInfo
from world.triggers import editing

type ExitNames = Sequence[str]
"""An exit's name, and then its aliases."""


def own_exit(who: Player, typed: str) -> ExitInfo:
    """Find an exit of the builder's present room by name. Refuses unless they may change that room."""
    named = rooms.exits_by_name(own_room(who, "here").id)
    return named[choose(check_is_name(typed, "exit"), named, "exit here")]


def is_exit(who: Person, typed: str) -> bool:
    """Whether this is the whole name of an exit here."""
    return any(bare(typed) in map(fold, way.names) for way in rooms.exits(rooms.room_of(who.id).id))


def check_names(room: int, names: ExitNames, but: ExitInfo | None = None) -> list[str]:
    """Return an exit's names, tidied. Refuses if the room is full, or an exit other than `but` has one of them."""
    others = [way for way in rooms.exits(room) if but is None or way.id != but.id]
    if len(others) >= places.MOST_EXITS:
        raise Refusal(f"A room has at most {places.MOST_EXITS} exits.")
    return places.exit_names(names, (name for way in others for name in way.names))


def _room_of(who: Player, way: ExitInfo) -> RoomInfo:
    room = rooms.info(way.origin)
    assert room
    return check_editor(who, room)


def join(who: Player, here: RoomInfo, there: RoomInfo, exits: Sequence[ExitNames]) -> str:
    """Make an exit from one room to another, and one back if a second is named."""
    check_editor(who, here)
    if len(exits) > 1:
        check_editor(who, there)
    else:
        check_destination(who, there)
    ends = list(zip(((here, there), (there, here)), exits, strict=False))
    if len(ends) > 1 and here == there:
        raise Refusal("An exit back to the same room needs no return exit.")
    names = [check_names(origin.id, each) for (origin, _), each in ends]
    for ((origin, destination), _), (first, *aliases) in zip(ends, names, strict=True):
        stage.make_exit(origin.id, destination.id, first, aliases)
    back = "".join(f" '{each[0]}' leads back." for each in names[1:])
    return record_change(who, here, f"The exit '{names[0][0]}' leads to {there.name}.{back}", also=[there.id])


def open_unlinked(who: Player, here: RoomInfo, names: ExitNames) -> str:
    """Make an exit that leads back to its own room, until it is linked to another."""
    first, *aliases = check_names(check_editor(who, here).id, names)
    stage.make_exit(here.id, here.id, first, aliases)
    return record_change(who, here, f"The exit '{first}' leads nowhere yet. Type 'link {first} = <room>'.")


def redirect(who: Player, way: ExitInfo, there: RoomInfo) -> str:
    room = _room_of(who, way)
    stage.link(way.id, check_destination(who, there).id)
    return record_change(who, room, f"The exit '{way.name}' now leads to {there.name}.")


def lock_exit(who: Player, way: ExitInfo, *, locked: bool, condition: str = "") -> str:
    """Lock or unlock an exit. Those who meet `condition` pass the lock. Unlocking keeps the stored condition."""
    room, said = _room_of(who, way), f"The exit '{way.name}' is {'locked' if locked else 'unlocked'}."
    if condition:
        around = places.surroundings((each.names for each in rooms.exits(room.id)), lambda line: False)
        warnings = "".join(f" Warning: {each}" for each in trait_as_key(parse_lock(condition, around)))
        said = f"The exit '{way.name}' is locked, unless: {condition}.{warnings}"
    if locked:
        stage.configure(way.id, condition=condition)
    stage.set_locked(way.id, locked)
    return record_change(who, room, said)


def hide_exit(who: Player, way: ExitInfo, *, is_hidden: bool) -> str:
    room = _room_of(who, way)
    stage.configure(way.id, is_hidden=is_hidden)
    state = "hidden, and works for whoever types its whole name" if is_hidden else "in plain view"
    return record_change(who, room, f"The exit '{way.name}' is {state}.")


def rename_exit(who: Player, way: ExitInfo, names: ExitNames) -> str:
    room = _room_of(who, way)
    first, *aliases = check_names(room.id, names, but=way)
    stage.rename(way.id, first)
    stage.set_aliases(way.id, aliases)
    return record_change(who, room, f"The exit '{way.name}' is now '{first}'.{editing.broken_in(room.id)}")


def describe_exit(who: Player, way: ExitInfo, text: Prose) -> str:
    said = f"The exit '{way.name}' has a new description."
    record_change(who, _room_of(who, way), f"{said} It was: {rooms.description(way.id)}")
    stage.configure(way.id, desc=text)
    return said


def destroy_exit(who: Player, way: ExitInfo) -> str:
    room = _room_of(who, way)
    stage.destroy(way.id)
    return record_change(who, room, f"The exit '{way.name}' is gone.{editing.broken_in(room.id)}")
