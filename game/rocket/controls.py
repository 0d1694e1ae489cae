"""rocket's buttons in the browser, each with the choices for its blanks."""

from collections.abc import Mapping

from game import wording
from game.forms import Field, form
from game.rocket.state import ATTRIBUTES, RocketSheet
from game.screen import Hint


def _hint(usage: str, meaning: str, *fields: Field) -> Hint:
    return Hint(usage, meaning, form(usage, fields))


def heist(others: Mapping[str, RocketSheet]) -> Hint | None:
    """None if nobody there has any Equipment."""
    pieces = tuple(
        f"{name} = {each.name}"
        for name, sheet in others.items()
        for each in sheet.traits
        if each.equipment and each.destroyed is None
    )
    meaning = "Go after a piece of someone's Equipment."
    return _hint("heist <whose, and what>", meaning, Field("whose, and what", pieces)) if pieces else None


def for_sheet(sheet: RocketSheet) -> list[tuple[str, Hint]]:
    trait = Field("trait", tuple(each.name for each in sheet.traits if not each.prize))
    attribute = Field("attribute", wording.words(ATTRIBUTES))
    orders = Field("how many Traits", ("all", "none", "1", "2", "3", "4"))
    controls = [
        ("Set your orders", _hint("orders <how many Traits>", "What you bid while you are away.", orders)),
        ("Retrain a Trait", _hint("retrain <trait> = <new name>", "Replace a Trait with another.", trait)),
        (
            "Move a Trait",
            _hint("retrain <trait> = <attribute>", "Move a Trait to another Attribute.", trait, attribute),
        ),
    ]
    if lost := tuple(each.name for each in sheet.traits if each.destroyed is not None):
        controls.append(
            (
                "Replace a piece",
                _hint(
                    "replace <piece> = <new name>", "Replace one that was destroyed.", Field("piece", lost)
                ),
            )
        )
    return controls
