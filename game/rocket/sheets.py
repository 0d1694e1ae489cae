"""Filling in a rocket sheet, and changing it outside a conflict."""

import re

from game import wording
from game.clock import when
from game.refusal import Refusal
from game.rocket.holdings import find, holdings
from game.rocket.recovery import forget
from game.rocket.settings import REPLACE, TRAITS
from game.rocket.state import ATTRIBUTES, EQUIPMENT, Equipment, Item, RocketSheet, RocketSheets, Trait
from game.rocket.templates import SPARES
from game.settings import SettingValues
from game.text import bare, capped, count, fold, number, squeeze

FEWEST, MOST = 2, 5
"""Traits in one Attribute of a new sheet."""
MOST_EQUIPMENT = 6
_NAME_CAP = 40
_STAFF_CAP = 12
_KIND = re.compile(r"(.*?) ?[(\[] ?(gear|data|connections?) ?[)\]]\.?", re.IGNORECASE)
_MEANT_AS_KIND = re.compile(
    r"[(\[{] ?(equip\w*|items?|tools?|weapons?|vehicles?|gadgets?|contacts?|gears?|data|connections?)\b ?[)\]}]?\.?$",
    re.IGNORECASE,
)


def check_kinds(typed: str) -> None:
    """Refuse a Trait that is marked as Equipment in a way that would leave it a plain one, with the mark in its name."""
    for part in map(squeeze, typed.split(",")):
        if (found := _MEANT_AS_KIND.search(part)) and parse_traits(part)[1] is None:
            name = part[: found.start()].strip()
            raise Refusal(
                f"Say which kind of Equipment {name or 'it'} is: gear, data or connections, as in '{name} (gear)'."
            )


def set_attribute(sheet_set: RocketSheets, sheet: RocketSheet, attribute: str, typed: str) -> None:
    """Replace an Attribute's whole list. A Trait that keeps its name keeps its absences."""
    parts = [squeeze(part) for part in typed.split(",") if part.strip()]
    if len(parts) > _STAFF_CAP:
        raise Refusal(f"That is {len(parts)} Traits. A new sheet has {FEWEST} to {MOST} in each Attribute.")
    old = {fold(trait.name): trait for trait in budgeted(sheet) if trait.attribute == attribute}
    sheet.traits = [trait for trait in sheet.traits if trait.attribute != attribute or trait.prize]
    for part in parts:
        name, equipment = parse_traits(part)
        check_new(sheet, name)
        trait = old.pop(fold(name), None) or Trait(name, attribute)
        if trait.name != name and not (sheet.schedules or trait.use):
            trait.name = name
        trait.equipment = equipment
        sheet.traits.append(trait)
    for trait in old.values():
        forget(sheet_set, Item(sheet.id, trait.name))
    sheet.traits.sort(key=lambda trait: ATTRIBUTES.index(trait.attribute))


def parse_traits(typed: str) -> tuple[str, Equipment | None]:
    found = _KIND.fullmatch(capped(typed, _NAME_CAP + 20, "A Trait's name"))
    if found is None:
        return typed, None
    return found[1], next(kind for kind in EQUIPMENT if kind.startswith(fold(found[2])))


def check_new(sheet: RocketSheet, name: str) -> None:
    capped(name, _NAME_CAP, "A Trait's name")
    if bare(name) in ("", "all", "and") or "," in name:
        raise Refusal(f"'{name}' cannot be the name of a Trait. Choose another, with no comma.")
    if twin := next((trait for trait in sheet.traits if bare(trait.name) == bare(name)), None):
        raise Refusal(
            f"There is already a {twin.name} in {wording.label(twin.attribute)}. Give each Trait its own name."
        )


def lacks(sheet: RocketSheet, rates: SettingValues) -> list[str]:
    problems = []
    for attribute in ATTRIBUTES:
        have = total_size(sheet, attribute)
        if not FEWEST <= have <= MOST:
            problems.append(
                f"{wording.label(attribute)} has {count(have, 'Trait')}, and needs {FEWEST} to {MOST}."
            )
    if len(budgeted(sheet)) != rates[TRAITS]:
        problems.append(
            f"The sheet has {count(len(budgeted(sheet)), 'Trait')}, and needs exactly {rates[TRAITS]}."
        )
    if (pieces := sum(1 for trait in budgeted(sheet) if trait.equipment)) > MOST_EQUIPMENT:
        problems.append(f"{pieces} Traits are Equipment, and at most {MOST_EQUIPMENT} may be.")
    return problems


def fit(sheet: RocketSheet, rates: SettingValues) -> None:
    """Trim a template's longest Attributes, or pad its shortest, to the number of Traits that staff chose."""
    while len(sheet.traits) > rates[TRAITS]:
        longest = max(ATTRIBUTES, key=lambda attribute: total_size(sheet, attribute))
        sheet.traits.remove([trait for trait in sheet.traits if trait.attribute == longest][-1])
    while len(sheet.traits) < rates[TRAITS]:
        shortest = min(ATTRIBUTES, key=lambda attribute: total_size(sheet, attribute))
        taken = {bare(trait.name) for trait in sheet.traits}
        if (spare := next((name for name in SPARES[shortest] if bare(name) not in taken), None)) is None:
            break
        sheet.traits.append(Trait(spare, shortest))
    sheet.traits.sort(key=lambda trait: ATTRIBUTES.index(trait.attribute))


def budgeted(sheet: RocketSheet) -> list[Trait]:
    """A sheet's Traits, without its prizes."""
    return [trait for trait in sheet.traits if not trait.prize]


def total_size(sheet: RocketSheet, attribute: str) -> int:
    return sum(1 for trait in budgeted(sheet) if trait.attribute == attribute)


def describe_orders(sheet: RocketSheet) -> str:
    amount = "all you can" if sheet.orders is None else f"up to {count(sheet.orders, 'Trait')}"
    return f"If a deadline finds you with no bid, you bid {'nothing' if sheet.orders == 0 else amount}."


def set_orders(sheet_set: RocketSheets, sheet: RocketSheet, typed: str) -> str:
    word = bare(typed)
    if word in ("all", "none"):
        sheet.orders = None if word == "all" else 0
    elif word:
        sheet.orders = number(typed, 0, 99, "Unless it is 'all' or 'none', an order")
    return describe_orders(sheet)


def replace(sheet_set: RocketSheets, sheet: RocketSheet, piece: str, new: str) -> str:
    """Fill the slot of a destroyed piece. It keeps its Attribute, and its kind unless a new one is given."""
    mine = [each for each in holdings(sheet_set, sheet) if not each.via]
    trait = find(piece, mine, [each for each in mine if each.status == "destroyed"]).trait
    if trait.destroyed is None:
        raise Refusal(f"{trait.name} is not destroyed, so there is nothing to replace.")
    if (due := trait.destroyed + sheet_set.rates[REPLACE]) > sheet_set.now:
        raise Refusal(f"{trait.name} can be replaced {when(due, sheet_set.now)}.")
    check_kinds(new)
    old, trait.name = trait.name, ""
    name, equipment = parse_traits(squeeze(new))
    check_new(sheet, name)
    trait.name, trait.equipment, trait.destroyed = name, equipment or trait.equipment, None
    sheet.note_replaced(old)
    return f"{name} takes the place of {old}, and is ready."


def restore(sheet_set: RocketSheets, sheet: RocketSheet, typed: str) -> str:
    mine = [each for each in holdings(sheet_set, sheet) if not each.via]
    away = [each for each in mine if each.status not in ("ready", "staked", "lent") or each.trait.spoil]
    chosen = away if bare(typed) == "all" else [find(typed, mine, away, f"Trait of {sheet.name}'s")]
    if not chosen or chosen[0] not in away:
        raise Refusal(f"That is not away. See 'sheet {sheet.name}'.")
    for each in chosen:
        forget(sheet_set, each.item)
        each.trait.destroyed = each.trait.spoil = None
    return ", ".join(each.label for each in chosen)
