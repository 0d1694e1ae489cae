"""Placing sparring partners."""

from typing import Literal

from game import places
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.text import Sentence
from world.building.owning import check_editor, record_change
from world.characters import chargen, names, partners
from world.core.transactions import saving
from world.models import Partner
from world.stage.rooms import RoomInfo


@saving()
def place_partner(who: Person, room: RoomInfo, name: str, template: str) -> str:
    check_editor(who, room)
    name = names.check_name(name)
    if room.ruleset is None:
        raise Refusal("Give the room a ruleset first, with 'ruleset here = <name>'.")
    if len(partners.in_room(room.id)) >= places.MOST_PARTNERS:
        raise Refusal(f"A room has at most {places.MOST_PARTNERS} sparring partners.")
    Partner.objects.create(
        room=room.id, name=name, template=choose(template, chargen.templates(room.ruleset), "template")
    )
    return record_change(who, room, f"{name} is here to spar with.")


@saving()
def edit_partner(
    who: Person, room: RoomInfo, partner: Partner, field: Literal["claim", "description"], text: Sentence
) -> str:
    Partner.objects.filter(pk=partner.pk, room=check_editor(who, room).id).update(**{field: text})
    return record_change(who, room, f"{partner.name} has a new {field}.")


@saving()
def remove_partner(who: Person, room: RoomInfo, partner: Partner) -> str:
    Partner.objects.filter(pk=partner.pk, room=check_editor(who, room).id).delete()
    return record_change(who, room, f"{partner.name} is gone.")
