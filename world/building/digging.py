"""Making, changing and destroying rooms."""

import re
from collections.abc import Sequence

from django.db.models import Q

from game import places
from game.conflict import Player
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.text import Prose, bare, fold
from world.building import homes, opponents, zoning
from world.building.events import RulesetChanged
from world.building.exits import ExitNames, check_names
from world.building.ownership import check_describer, check_editor, check_owner, record_change
from world.characters.texts import Owner, TextKind
from world.core.events import publish
from world.core.transactions import on_commit, transaction
from world.models import Detail, KeptRoom, SceneRow
from world.roleplay import logs, scenes
from world.stage import accounts, rooms
from world.stage import building as stage
from world.stage.rooms import RoomInfo
from world.triggers import editing


def _fresh_key(name: str) -> str:
    """An unused world-file key, made from a room's name."""
    stem = re.sub(r"\W+", "-", fold(name)).strip("-")[:50] or "room"
    stored = rooms.attribute_of_each("file_key")
    taken = {stored.get(each) or f"room-{each}" for each in rooms.names()}
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def dig_room(who: Player, here: RoomInfo, name: str, exits: Sequence[ExitNames]) -> tuple[RoomInfo, str]:
    """Make a room with the ruleset of `here`. `exits` may name an exit to it, and then one back."""
    name = places.place_name(name)
    if exits:
        check_editor(who, here)
    names = [check_names(origin, each) for origin, each in zip((here.id, 0), exits, strict=False)]
    with accounts.creating():
        room = stage.make_room(name, _fresh_key(name))
        stage.configure(
            room, ruleset=here.ruleset.name if here.ruleset else "", owner=who.account, editors=[who.account]
        )
        for (origin, destination), (first, *aliases) in zip(
            ((here.id, room), (room, here.id)), names, strict=False
        ):
            stage.make_exit(origin, destination, first, aliases)
    dug = rooms.info(room)
    assert dug
    ways = ""
    for way, each in zip(("there", "back"), names, strict=False):
        ways += f" The exit {way} is '{each[0]}'."
    return dug, record_change(who, dug, f"{name} is dug, as #{room}.{ways}", also=[here.id])


def is_room(typed: str) -> bool:
    """Whether this is the whole name of a room."""
    return bare(typed) in map(bare, rooms.names().values())


def rename_room(who: Player, room: RoomInfo, name: str) -> str:
    check_editor(who, room)
    name = places.place_name(name)
    stage.rename(room.id, name)
    return record_change(who, room, f"{room.name} is now {name}.")


def describe_room(who: Player, room: RoomInfo, text: Prose) -> str:
    said = f"{room.name} has a new description."
    with transaction():
        ROOM_DESCRIPTION.admit(who, text)
        record_change(who, check_describer(who, room), f"{said} It was: {rooms.description(room.id)}")
    stage.configure(room.id, desc=text)
    return said


def change_ruleset(who: Player, room: RoomInfo, rules: AnyRuleset | None) -> str:
    stage.configure(check_editor(who, room).id, ruleset=rules.name if rules else "")
    said = f"{room.name} now plays {rules.name if rules else 'no ruleset'}."
    publish(RulesetChanged(who, room, said))
    return record_change(who, room, said)


def change_difficulty(who: Player, room: RoomInfo, dice: int | None) -> str:
    """Set the dice that the house rolls in a room; with None, the ruleset's default."""
    stage.configure(check_editor(who, room).id, difficulty=dice)
    return record_change(who, room, f"The house's Wailey in {room.name} is {dice or 'the default'}.")


def destroy_room(who: Player, room: RoomInfo, *, sure: bool) -> str:
    """Destroy a room, with its triggers and every exit to it. Unless `sure`, say how to confirm instead."""
    if check_editor(who, room).id == rooms.lobby():
        raise Refusal("The lobby is where everyone starts, so it cannot be destroyed.")
    check_owner(who, room, "destroy")
    if not sure:
        raise Refusal(
            f"That would destroy {room.name}, its triggers and its exits. To go ahead, type 'destroy/force #{room.id}'."
        )
    neighbours = rooms.leading_to(room.id)
    stage.destroy(room.id)
    broken = "".join(map(editing.broken_in, neighbours))
    return record_change(who, room, f"{room.name} is destroyed.{broken}", also=neighbours)


@transaction()
def forget_room(room: int) -> None:
    """Clear up after a room that is being deleted. Conflicts that began there play on, and history keeps its name."""
    Detail.objects.filter(room=room).delete()
    homes.forget_room(room)
    zoning.store(room, "")
    editing.forget_room(room)
    opponents.forget_room(room)  # once the triggers are gone, since it may cancel a conflict
    logs.end_in(room)


def _purge_description(kept: KeptRoom, owner: Owner) -> None:
    """Clear the description of a room that a purged player keeps, and of the scenes that were set there."""
    SceneRow.objects.filter(room=kept.room).update(description="")
    scenes.changed()
    on_commit(lambda: stage.configure(kept.room, desc=""))


ROOM_DESCRIPTION = TextKind(
    "room description",
    KeptRoom,
    (),  # it is an Attribute of Evennia's room
    owner=lambda owner: Q(keeper__in=owner.characters),
    blocked="shown",
    purge=_purge_description,
)
