"""0.1.0's calls about building, which took rooms and exits by name."""

from collections.abc import Sequence
from typing import Any

from commands import _parsing
from game.conflict import Person
from game.names import choose, pick
from game.places import MOST_DIFFICULTY
from game.registry import RULESETS
from game.screen import Block
from game.text import bare, number, sentence
from world.building import digging, exits, owning, partners, screens
from world.building.exits import is_exit, own_exit
from world.building.owning import find_room, own_room
from world.characters.partners import in_room
from world.stage import rooms
from world.stage.rooms import ExitInfo, RoomInfo


def _split(typed: Sequence[str]) -> list[list[str]]:
    return [each.split(";") for each in typed]


def _join(who: Person, names: Sequence[str], room: str) -> str:
    return exits.join(who, own_room(who, "here"), find_room(who, room), _split(names))


class Digging:
    @staticmethod
    def dig(who: Person, typed: str, exits: Sequence[str]) -> tuple[RoomInfo, str]:
        return digging.dig_room(who, rooms.room_of(who.id), typed.partition(";")[0], _split(exits))

    @staticmethod
    def rename(who: Person, target: str, typed: str) -> str:
        if is_exit(who, target):
            return exits.rename_exit(who, own_exit(who, target), typed.split(";"))
        return digging.rename_room(who, own_room(who, target), typed)

    @staticmethod
    def describe(who: Person, target: str, typed: str) -> str:
        if is_exit(who, target) and not digging.is_room(target):
            return exits.describe_exit(who, own_exit(who, target), _parsing.description(typed))
        return digging.describe_room(who, own_room(who, target), _parsing.description(typed))

    @staticmethod
    def set_ruleset(who: Person, target: str, typed: str) -> str:
        rules = RULESETS.get(choose(typed, [*RULESETS, "none"], "ruleset"))
        return digging.change_ruleset(who, own_room(who, target), rules)

    @staticmethod
    def set_difficulty(who: Person, target: str, typed: str) -> str:
        what = "Unless it is 'default', the Wailey"
        dice = None if bare(typed) == "default" else number(typed, 1, MOST_DIFFICULTY, what)
        return digging.change_difficulty(who, own_room(who, target), dice)

    @staticmethod
    def is_built(who: Person, typed: str) -> bool:
        return is_exit(who, typed) or digging.is_room(typed)

    @staticmethod
    def destroy(who: Person, target: str, *, sure: bool) -> str:
        if is_exit(who, target):
            return exits.destroy_exit(who, own_exit(who, target))
        return digging.destroy_room(who, own_room(who, target), sure=sure)


class Exits:
    @staticmethod
    def exit_names(room: int, typed: str, but: ExitInfo | None = None) -> list[str]:
        return exits.check_names(room, typed.split(";"), but)

    @staticmethod
    def open_exit(who: Person, exits: Sequence[str], typed: str) -> str:
        return _join(who, exits, typed)

    @staticmethod
    def link(who: Person, exit_name: str, typed: str) -> str:
        return exits.redirect(who, own_exit(who, exit_name), find_room(who, typed))

    @staticmethod
    def set_locked(who: Person, exit_name: str, *, locked: bool) -> str:
        return exits.lock_exit(who, own_exit(who, exit_name), locked=locked)


class Owning:
    @staticmethod
    def open_room(who: Person, typed: str) -> RoomInfo:
        return owning.check_destination(who, find_room(who, typed))

    @staticmethod
    def share(who: Person, target: str, other: Person, *, shared: bool) -> str:
        return owning.set_shared(who, find_room(who, target), other, shared=shared)

    @staticmethod
    def teleport(who: Person, traveller: Person, typed: str) -> None:
        owning.send_to(who, traveller, find_room(who, typed))


class Partners:
    @staticmethod
    def add_partner(who: Person, typed: str, template: str) -> str:
        return partners.place_partner(who, rooms.room_of(who.id), typed, template)

    @staticmethod
    def change_partner(who: Person, typed: str, field: Any, value: str = "") -> str:
        room = own_room(who, "here")
        partner = pick(typed, in_room(room.id), lambda each: each.name, "sparring partner here")
        if field == "remove":
            return partners.remove_partner(who, room, partner)
        return partners.edit_partner(who, room, partner, field, sentence(value, f"The {field}"))


class Survey:
    @staticmethod
    def examine(who: Person, target: str) -> list[Block]:
        return screens.construction(own_room(who, target))
