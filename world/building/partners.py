"""Placing sparring partners."""

from typing import Literal

from game import places
from game.conflict import Player
from game.names import choose
from game.refusal import Refusal
from game.text import Sentence
from world.building.ownership import check_editor, record_change
from world.characters import chargen, names, partners
from world.core.transactions import transaction
from world.models import Partner
from world.stage.rooms import RoomInfo


@transaction()
def place_partner(who: Player, room: RoomInfo, name: str, template: str) -> str:
    return record_change(who, room, f"{create_partner(who, room, name, template).name} is here to spar with.")


def create_partner(
    who: Player, room: RoomInfo, name: str, template: str, *, is_opponent: bool = False
) -> Partner:
    """Make the row of a sparring partner or an opponent. Call it inside a transaction."""
    check_editor(who, room)
    name = names.check_name(name)
    if room.ruleset is None:
        raise Refusal("Give the room a ruleset first, with 'ruleset here = <name>'.")
    if len(partners.placed_in(room.id)) >= places.MOST_PARTNERS:
        raise Refusal(f"A room has at most {places.MOST_PARTNERS} sparring partners and opponents.")
    template = choose(template, chargen.templates(room.ruleset), "template")
    return Partner.objects.create(room=room.id, name=name, template=template, is_opponent=is_opponent)


def _check_is_for_practice(partner: Partner) -> None:
    if partner.is_opponent:
        raise Refusal(f"{partner.name} is an opponent. See 'help opponent'.")


@transaction()
def edit_partner(
    who: Player, room: RoomInfo, partner: Partner, field: Literal["claim", "description"], text: Sentence
) -> str:
    _check_is_for_practice(partner)
    Partner.objects.filter(pk=partner.pk, room=check_editor(who, room).id).update(**{field: text})
    return record_change(who, room, f"{partner.name} has a new {field}.")


@transaction()
def remove_partner(who: Player, room: RoomInfo, partner: Partner) -> str:
    _check_is_for_practice(partner)
    Partner.objects.filter(pk=partner.pk, room=check_editor(who, room).id).delete()
    return record_change(who, room, f"{partner.name} is gone.")
