"""Sparring partners and opponents, as characters to play against."""

from typing import Any

from game import creation
from game.conflict import Person
from game.refusal import Refusal
from game.ruleset import Ruleset
from game.sheet import Sheet
from world.characters import chargen
from world.characters.sheet_view import SheetView
from world.characters.sheets import sheets_of
from world.core.settings import rates
from world.models import Partner


def in_room(room: int) -> list[Partner]:
    """The sparring partners and opponents who are in a room now."""
    return list(Partner.objects.filter(room=room).order_by("id"))


def placed_in(room: int) -> list[Partner]:
    """The partners and opponents whose home is this room, including any who are away on patrol."""
    return list(Partner.objects.filter(home=room).order_by("id"))


def for_practice(partners: list[Partner]) -> list[Partner]:
    return [each for each in partners if not each.is_opponent]


def as_person(partner: Partner) -> Person:
    """A partner as a `Person`. The id is negated, so that it cannot clash with a character's."""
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


def find_view[S: Sheet](rules: Ruleset[S, Any], partner: Partner) -> SheetView[S] | None:
    """The sheet that a conflict would be played against. An opponent has one only in its own ruleset."""
    if partner.is_opponent:
        return sheets_of(-partner.pk).view(rules)
    sheet = partner_sheet(rules, partner)
    return SheetView(rules, creation.alone(sheet, rates()), sheet)


def sheet_to_face[S: Sheet](rules: Ruleset[S, Any], partner: Partner) -> S:
    """Like `find_view`, but it refuses if there is none."""
    if (view := find_view(rules, partner)) is None:
        raise Refusal(f"{partner.name} does not play {rules.name}, so cannot be taken on here.")
    return view.sheet
