"""Sparring partners, as characters to play against."""

from typing import Any

from game import creation
from game.conflict import Person
from game.ruleset import Ruleset
from game.sheet import Sheet
from world.characters import chargen
from world.core.settings import rates
from world.models import Partner


def in_room(room: int) -> list[Partner]:
    return list(Partner.objects.filter(room=room).order_by("id"))


def as_person(partner: Partner) -> Person:
    """A partner's id as a person is negative, so that it is no character's."""
    return Person(-partner.pk, partner.name)


def behind(who: Person) -> Partner:
    """The reverse of `as_person`."""
    return Partner.objects.get(pk=-who.id)


def partner_sheet[S: Sheet](rules: Ruleset[S, Any], partner: Partner) -> S:
    """A fresh sheet from the partner's template, or from the first one if its room now plays another ruleset."""
    known = chargen.templates(rules)
    sheet = creation.from_template(rules, known.get(partner.template) or next(iter(known.values())), rates())
    sheet.id, sheet.name = -partner.pk, partner.name
    return sheet
