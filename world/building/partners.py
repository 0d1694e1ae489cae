"""Placing sparring partners."""

from game import places
from game.conflict import Person
from game.names import character_name, choose, pick
from game.refusal import Refusal
from game.text import sentence
from world.building.owning import done, own_room
from world.characters import chargen, lookup
from world.core.transactions import saving
from world.models import Partner


@saving()
def add_partner(who: Person, typed: str, template: str) -> str:
    place, name = own_room(who, "here"), lookup.check_name(character_name(typed))
    if place.ruleset is None:
        raise Refusal("Give the room a ruleset first, with 'ruleset here = <name>'.")
    if len(lookup.partners(place.id)) >= places.MOST_PARTNERS:
        raise Refusal(f"A room has at most {places.MOST_PARTNERS} sparring partners.")
    Partner.objects.create(
        room=place.id, name=name, template=choose(template, chargen.templates(place.ruleset), "template")
    )
    return done(who, place, f"{name} is here to spar with.")


@saving()
def change_partner(who: Person, typed: str, field: str, value: str = "") -> str:
    """Set a partner's `claim` or `description`, or `remove` them."""
    place = own_room(who, "here")
    partner = pick(typed, lookup.partners(place.id), lambda each: each.name, "sparring partner here")
    if field == "remove":
        partner.delete()
        return done(who, place, f"{partner.name} is gone.")
    Partner.objects.filter(pk=partner.pk).update(**{field: sentence(value, f"The {field}")})
    return done(who, place, f"{partner.name} has a new {field}.")
