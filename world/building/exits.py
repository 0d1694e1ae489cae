"""Making and changing exits."""

from collections.abc import Sequence

from game import places
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.text import bare, fold
from world.building.owning import done, open_room, own_room
from world.stage import building as stage
from world.stage import rooms
from world.stage.rooms import ExitInfo


def own_way(who: Person, typed: str) -> ExitInfo:
    named = rooms.exits_by_name(own_room(who, "here").id)
    return named[choose(typed, named, "exit here")]


def is_exit(who: Person, typed: str) -> bool:
    return any(bare(typed) in map(fold, way.names) for way in rooms.exits(rooms.room_of(who.id).id))


def exit_names(room: int, typed: str, but: ExitInfo | None = None) -> list[str]:
    others = [way for way in rooms.exits(room) if way != but]
    if len(others) >= places.MOST_EXITS:
        raise Refusal(f"A room has at most {places.MOST_EXITS} exits.")
    return places.exit_names(typed.split(";"), (name for way in others for name in way.names))


def open_exit(who: Person, exits: Sequence[str], typed: str) -> str:
    here = own_room(who, "here")
    there = own_room(who, typed) if len(exits) > 1 else open_room(who, typed)
    ends = list(zip(((here, there), (there, here)), exits, strict=False))
    if len(ends) > 1 and here == there:
        raise Refusal("An exit back to the same room needs no return exit.")
    names = [exit_names(origin.id, each) for (origin, _), each in ends]
    for ((origin, destination), _), (first, *aliases) in zip(ends, names, strict=True):
        stage.make_exit(origin.id, destination.id, first, aliases)
    return done(
        who,
        here,
        f"The exit '{names[0][0]}' leads to {there.name}."
        + "".join(f" '{each[0]}' leads back." for each in names[1:]),
        also=[there.id],
    )


def link(who: Person, exit_name: str, typed: str) -> str:
    way, there = own_way(who, exit_name), open_room(who, typed)
    stage.link(way.id, there.id)
    return done(who, rooms.room_of(who.id), f"The exit '{way.name}' now leads to {there.name}.")


def set_locked(who: Person, exit_name: str, *, locked: bool) -> str:
    way = own_way(who, exit_name)
    stage.set_locked(way.id, locked)
    return done(who, rooms.room_of(who.id), f"The exit '{way.name}' is {'locked' if locked else 'unlocked'}.")
