"""A rocket sheet, as a screen and as structured state."""

from game import wording
from game.clock import date, when
from game.house import VICTIM
from game.rocket.holdings import Holding, holdings
from game.rocket.settings import BONUS_LASTS, REPLACE
from game.rocket.sheets import describe_orders
from game.rocket.state import ATTRIBUTES, RocketSheet, RocketSheets
from game.screen import Block, Grid, Line, faint
from game.text import listed

_RETRAININGS_SHOWN = 3


def show(sheet_set: RocketSheets, sheet: RocketSheet) -> list[Block]:
    held = holdings(sheet_set, sheet)
    blocks: list[Block] = [
        Line(
            ", ".join(_name(each) for each in held if each.trait.attribute == attribute) or "nothing yet",
            label=wording.label(attribute),
        )
        for attribute in ATTRIBUTES
    ]
    if away := [each for each in held if each.status != "ready" or each.via]:
        away.sort(key=lambda each: each.returns or 0)
        blocks.append(
            Grid(("Trait", "Status", "When"), [(e.label, e.status, _when(sheet_set, e)) for e in away])
        )
    blocks += (Line(note) for note in notes(sheet_set, sheet))
    blocks += (
        faint(f"Retrained on {date(each.at)}: {each.text}") for each in sheet.retrained[-_RETRAININGS_SHOWN:]
    )
    if sheet.orders is not None:
        blocks.append(faint(describe_orders(sheet)))
    return blocks


def notes(sheet_set: RocketSheets, sheet: RocketSheet) -> list[str]:
    """Follow-up bonuses and guards that are running."""
    if sheet.retired:
        return []
    lines = [
        f"Bonus of {grudge.dice} in one {listed(map(wording.label, grudge.attributes), 'or')} combat against "
        f"{grudge.name}. It lapses {when(grudge.since + sheet_set.rates[BONUS_LASTS], sheet_set.now)}."
        for grudge in sheet.grudges
    ]
    return lines + [
        f"Safe from another {kind}. That ends {when(since + sheet_set.rates[VICTIM], sheet_set.now)}."
        for kind, since in sheet.beaten.items()
        if since + sheet_set.rates[VICTIM] > sheet_set.now
    ]


def _name(holding: Holding) -> str:
    marks = [
        "title" if holding.trait.prize else None,
        holding.trait.equipment,
        holding.status if holding.status != "ready" else None,
    ]
    return f"{holding.label} ({', '.join(filter(None, marks))})" if any(marks) else holding.label


def _when(sheet_set: RocketSheets, holding: Holding) -> str:
    if (slot := _replaceable(sheet_set, holding)) is not None:
        return f"replace it {when(slot, sheet_set.now) if slot > sheet_set.now else 'now'}"
    words = [f"back {when(holding.returns, sheet_set.now)}"] if holding.returns else []
    if holding.until:
        words.append(f"goes home {when(holding.until, sheet_set.now)}")
    return "; ".join(words) or "until the conflict ends"


def _replaceable(sheet_set: RocketSheets, holding: Holding) -> float | None:
    destroyed = holding.trait.destroyed
    return None if destroyed is None else destroyed + sheet_set.rates[REPLACE]


def state(sheet_set: RocketSheets, sheet: RocketSheet) -> dict[str, object]:
    held = holdings(sheet_set, sheet)
    return {
        "traits": [_trait_state(sheet_set, each) for each in held],
        "orders": "all" if sheet.orders is None else sheet.orders,
        "bonuses": [
            {
                "against": grudge.name,
                "dice": grudge.dice,
                "attributes": list(grudge.attributes),
                "until": grudge.since + sheet_set.rates[BONUS_LASTS],
            }
            for grudge in sheet.grudges
        ],
        "notes": notes(sheet_set, sheet),
        "attribute_names": {each: wording.label(each) for each in ATTRIBUTES},
    }


def _trait_state(sheet_set: RocketSheets, holding: Holding) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": holding.trait.name,
        "attribute": holding.trait.attribute,
        "equipment": holding.trait.equipment,
        "status": holding.status,
        "prize": holding.trait.prize,
        "returns": holding.returns,
    }
    if holding.via:
        fields |= {"owner": holding.owner.name, "until": holding.until, "via": holding.via}
    if holding.status == "destroyed":
        fields["replaceable"] = _replaceable(sheet_set, holding)
    return fields
