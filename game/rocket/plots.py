"""rocket's part in plots: a step against dice, and a title as a piece of Equipment."""

from collections.abc import Sequence

from game import wording
from game.plots.prizes import Prize
from game.plots.settings import PRIZES
from game.rocket.bidding import check_can_open
from game.rocket.recovery import forget
from game.rocket.state import ATTRIBUTES, EQUIPMENT, Item, RocketSheet, RocketSheets, RocketTable, Trait
from game.text import bare


def take_on(table: RocketTable, attribute: str, goal: str) -> None:
    conflict = table.conflict
    conflict.kind, conflict.attribute, conflict.is_accepted = "narrative", attribute, True
    check_can_open(table)
    conflict.versions = {"acting": goal}
    table.tell(f"{conflict.acting.name} takes on plot {conflict.plot}, in {wording.label(attribute)}.")
    table.enter("bidding")


def wear_prizes(sheet_set: RocketSheets, sheet: RocketSheet, prizes: Sequence[Prize]) -> None:
    """Make the oldest titles Equipment, as far as `plot.prizes` allows, with one in an Attribute."""
    own = {bare(trait.name) for trait in sheet.traits if not trait.prize}
    worn: dict[str, Prize] = {}
    for prize in prizes:
        if len(worn) < sheet_set.rates[PRIZES] and bare(prize.name) not in own:
            worn.setdefault(prize.attribute or "social", prize)
    names = {prize.name for prize in worn.values()}
    for trait in [trait for trait in sheet.traits if trait.prize and trait.name not in names]:
        forget(sheet_set, Item(sheet.id, trait.name))
        sheet.traits.remove(trait)
    for attribute, prize in worn.items():
        if all(trait.name != prize.name for trait in sheet.traits):
            kind = next(each for each in EQUIPMENT if each == prize.kind)
            sheet.traits.append(Trait(prize.name, attribute, kind, prize=True))
    sheet.traits.sort(key=lambda trait: ATTRIBUTES.index(trait.attribute))
