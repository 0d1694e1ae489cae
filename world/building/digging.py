"""Making, changing and destroying rooms. `rename`, `describe` and `destroy` take an exit too."""

import re
from collections.abc import Sequence
from itertools import count

from game import places
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import notice
from game.text import bare, fold, number, prose
from world.building.exits import exit_names, is_exit, own_way
from world.building.owning import check_owner, done, find_room, own_room
from world.characters import sheets
from world.core.transactions import saving
from world.models import Partner
from world.roleplay import logs
from world.stage import accounts, notify, rooms, sessions
from world.stage import building as stage
from world.stage.rooms import ExitInfo, RoomInfo
from world.triggers import editing


def _fresh_key(name: str) -> str:
    stem, taken = (
        re.sub(r"\W+", "-", fold(name)).strip("-")[:50] or "room",
        {stage.file_key(each.id) for each in rooms.all_rooms()},
    )
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def dig(who: Person, typed: str, exits: Sequence[str]) -> tuple[RoomInfo, str]:
    """A new room, with an exit there and one back if they are named. It plays what the present room plays."""
    name, here = places.place_name(typed.partition(";")[0]), rooms.room_of(who.id)
    if exits:
        own_room(who, "here")
    names = [exit_names(origin, each) for origin, each in zip((here.id, 0), exits, strict=False)]
    with accounts.creating():
        room = stage.make_room(name, _fresh_key(name))
        stage.configure(
            room, ruleset=here.ruleset.name if here.ruleset else "", owner=who.account, editors=[who.account]
        )
        for (origin, destination), (first, *aliases) in zip(
            ((here.id, room), (room, here.id)), names, strict=False
        ):
            stage.make_exit(origin, destination, first, aliases)
    place = find_room(who, f"#{room}")
    ways = "".join(
        f" The exit {way} is '{each[0]}'." for way, each in zip(("there", "back"), names, strict=False)
    )
    return place, done(who, place, f"{name} is dug, as #{room}.{ways}", also=[here.id])


def rename(who: Person, target: str, typed: str) -> str:
    if is_exit(who, target):
        way = own_way(who, target)
        first, *aliases = exit_names(way.origin, typed, but=way)
        stage.rename(way.id, first)
        stage.set_aliases(way.id, aliases)
        return done(
            who,
            rooms.room_of(who.id),
            f"The exit '{way.name}' is now '{first}'.{editing.broken_in(way.origin)}",
        )
    place, name = own_room(who, target), places.place_name(typed)
    stage.rename(place.id, name)
    return done(who, place, f"{place.name} is now {name}.")


def _is_room(typed: str) -> bool:
    return any(bare(typed) == bare(each.name) for each in rooms.all_rooms())


def describe(who: Person, target: str, typed: str) -> str:
    thing: RoomInfo | ExitInfo
    if is_exit(who, target) and not _is_room(target):
        place, thing = rooms.room_of(who.id), own_way(who, target)
        name = f"The exit '{thing.name}'"
    else:
        place = thing = own_room(who, target)
        name = place.name
    if not (text := prose(typed, "The description")):
        raise Refusal("Give the description after the =, as in 'desc here = A bare cell.'")
    done(who, place, f"{name} has a new description. It was: {rooms.description(thing.id)}")
    stage.configure(thing.id, desc=text)
    return f"{name} has a new description."


def set_ruleset(who: Person, target: str, typed: str) -> str:
    place, name = own_room(who, target), choose(typed, [*RULESETS, "none"], "ruleset")
    stage.configure(place.id, ruleset="" if name == "none" else name)
    said = f"{place.name} now plays {'no ruleset' if name == 'none' else name}."
    present = sessions.present_ids(place.id)
    notify.tell(set(present) - {who.id}, notice(said))
    for each in present:
        sheets.send_state(each)
    return done(who, place, said)


def set_difficulty(who: Person, target: str, typed: str) -> str:
    place = own_room(who, target)
    dice = (
        None
        if bare(typed) == "default"
        else number(typed, 1, places.MOST_DIFFICULTY, "Unless it is 'default', the Wailey")
    )
    stage.configure(place.id, difficulty=dice)
    return done(who, place, f"The house's Wailey in {place.name} is {dice or 'the default'}.")


def is_built(who: Person, typed: str) -> bool:
    """Whether this is the whole name of a room, or of an exit here."""
    return is_exit(who, typed) or _is_room(typed)


def destroy(who: Person, target: str, *, sure: bool) -> str:
    if is_exit(who, target):
        way = own_way(who, target)
        stage.destroy(way.id)
        return done(
            who, rooms.room_of(who.id), f"The exit '{way.name}' is gone.{editing.broken_in(way.origin)}"
        )
    place = own_room(who, target)
    if place.id == rooms.lobby():
        raise Refusal("The lobby is where everyone starts, so it cannot be destroyed.")
    check_owner(who, place, "destroy")
    if not sure:
        raise Refusal(
            f"That would destroy {place.name}, its triggers and its exits. To go ahead, type 'destroy/force #{place.id}'."
        )
    neighbours = [
        each.id
        for each in rooms.all_rooms()
        if any(way.destination == place.id for way in rooms.exits(each.id))
    ]
    stage.destroy(place.id)
    broken = "".join(map(editing.broken_in, neighbours))
    return done(who, place, f"{place.name} is destroyed.{broken}", also=neighbours)


@saving()
def forget_room(room: int) -> None:
    """A room is being deleted. Conflicts that began there play on, and history keeps its name."""
    Partner.objects.filter(room=room).delete()
    editing.forget_room(room)
    logs.end_in(room)
