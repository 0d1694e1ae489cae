"""Growing: now and then, a player replaces one Trait or moves it to another Attribute."""

from game import wording
from game.clock import when
from game.refusal import Refusal
from game.rocket.holdings import find, holdings
from game.rocket.settings import RETRAIN
from game.rocket.sheets import (
    FEWEST,
    MOST,
    MOST_EQUIPMENT,
    budgeted,
    check_kinds,
    check_new,
    parse_traits,
    total_size,
)
from game.rocket.state import ATTRIBUTES, Retraining, RocketSheet, RocketSheets, Trait
from game.text import squeeze

_HISTORY_KEPT = 100


def next_time(sheet_set: RocketSheets, sheet: RocketSheet) -> float:
    """The game time from which the sheet can be retrained again."""
    return sheet.retrained[-1].at + sheet_set.rates[RETRAIN] if sheet.retrained else 0


def retrain(sheet_set: RocketSheets, sheet: RocketSheet, name: str, new: str) -> str:
    """Move a ready Trait to the Attribute `new` or, if that is no Attribute, replace it with a Trait of that name."""
    if (due := next_time(sheet_set, sheet)) > sheet_set.now:
        raise Refusal(f"You have retrained lately, and can again {when(due, sheet_set.now)}.")
    mine = [each for each in holdings(sheet_set, sheet) if not each.via]
    held = find(name, mine, [each for each in mine if each.status == "ready"])
    if held.trait.prize:
        raise Refusal(f"{held.label} is a title, which cannot be retrained.")
    if held.status != "ready":
        raise Refusal(f"{held.label} is {held.status}, and only a Trait that is ready can be retrained.")
    said = (_move if wording.key_of(new) in ATTRIBUTES else _replace)(sheet, held.trait, squeeze(new))
    sheet.retrained = [*sheet.retrained, Retraining(sheet_set.now, said)][-_HISTORY_KEPT:]
    return said


def _move(sheet: RocketSheet, trait: Trait, typed: str) -> str:
    old, new = trait.attribute, wording.key_of(typed)
    if new == old:
        raise Refusal(
            f"{trait.name} is {wording.label(old)} already. Name another Attribute, or a new Trait."
        )
    if total_size(sheet, old) <= FEWEST:
        raise Refusal(
            f"{wording.label(old)} needs at least {FEWEST} Traits. Move one from another Attribute."
        )
    if total_size(sheet, new) >= MOST:
        raise Refusal(f"{wording.label(new)} can hold at most {MOST} Traits. Choose another Attribute.")
    trait.attribute = new
    sheet.traits.sort(key=lambda each: ATTRIBUTES.index(each.attribute))
    return f"{trait.name} moves from {wording.label(old)} to {wording.label(new)}."


def _replace(sheet: RocketSheet, trait: Trait, typed: str) -> str:
    check_kinds(typed)
    name, equipment = parse_traits(typed)
    check_new(sheet, name)
    if (
        equipment
        and not trait.equipment
        and sum(1 for each in budgeted(sheet) if each.equipment) >= MOST_EQUIPMENT
    ):
        raise Refusal(f"At most {MOST_EQUIPMENT} Traits may be Equipment. Leave out the ({equipment}).")
    old, trait.name, trait.equipment = trait.name, name, equipment
    sheet.note_replaced(old)
    return f"{name}{f' ({equipment})' if equipment else ''} takes the place of {old}."
