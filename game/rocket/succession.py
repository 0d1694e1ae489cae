"""What a successor takes over from the sheet that left play, so that dying sheds no losses."""

from game.rocket.holdings import Holding, own
from game.rocket.settings import DAILY, REPLACE, TRAIT, WOUND
from game.rocket.state import Cause, Item, RocketSheet, RocketSheets, Schedule

_RATES: dict[Cause, str] = {"lost": TRAIT.name, "wounded": WOUND.name, "disabled": DAILY.name}


def inherit(sheet_set: RocketSheets, sheet: RocketSheet, predecessor: RocketSheet) -> None:
    """For each of the predecessor's Traits that is away, put one of the successor's away for as long."""
    for gone in (own(sheet_set, predecessor, trait) for trait in predecessor.traits):
        returns = _return_time(sheet_set, gone)
        if returns <= sheet_set.now or gone.trait.prize or gone.trait.name in sheet.inherited:
            continue
        if not (ready := [trait for trait in sheet.traits if own(sheet_set, sheet, trait).status == "ready"]):
            return
        alike = [trait for trait in ready if trait.attribute == gone.trait.attribute]
        cause: Cause = (
            "lost" if gone.status == "lost" else "wounded" if gone.status == "wounded" else "disabled"
        )
        since = returns - sheet_set.rates.seconds(_RATES[cause])
        sheet.schedules.append(
            Schedule(cause, _RATES[cause], since, [Item(sheet.id, (alike or ready)[0].name)])
        )
        sheet.inherited.append(gone.trait.name)


def _return_time(sheet_set: RocketSheets, holding: Holding) -> float:
    if holding.trait.destroyed is not None:
        return holding.trait.destroyed + sheet_set.rates[REPLACE]
    return holding.returns or 0
