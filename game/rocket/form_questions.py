"""A new rocket sheet as a form."""

from game import wording
from game.rocket.settings import TRAITS
from game.rocket.sheets import FEWEST, MOST, MOST_EQUIPMENT, budgeted
from game.rocket.state import ATTRIBUTES, EQUIPMENT, RocketSheet
from game.rocket.templates import SPARES
from game.settings import SettingValues
from game.sheet_form import AnswerItem, Answers, Question, Tally
from game.text import listed

GUIDE = (
    "A Trait is something that you are good at, or own. In a conflict, each one that you bid is a die. "
    "Mark what you own as gear, data or connections: that is Equipment, which can be lent, and stolen."
)


def questions() -> list[Question]:
    return [
        Question(
            each,
            wording.label(each),
            f"Such as {listed(SPARES[each][:2], 'or')}.",
            item="Trait",
            fewest=FEWEST,
            most=MOST,
            kinds=tuple(EQUIPMENT),
        )
        for each in ATTRIBUTES
    ]


def answers(sheet: RocketSheet) -> Answers:
    return {
        attribute: [
            AnswerItem(each.name, each.equipment or "")
            for each in budgeted(sheet)
            if each.attribute == attribute
        ]
        for attribute in ATTRIBUTES
    }


def budget(sheet: RocketSheet, rates: SettingValues) -> list[Tally]:
    traits, pieces = len(budgeted(sheet)), sum(1 for each in budgeted(sheet) if each.equipment)
    return [
        Tally("Traits", f"{traits} of {rates[TRAITS]}", traits == rates[TRAITS]),
        Tally("Equipment", f"{pieces} of at most {MOST_EQUIPMENT}", pieces <= MOST_EQUIPMENT),
        *(
            Tally(
                wording.label(name),
                f"{len(held)} (needs {FEWEST} to {MOST})",
                FEWEST <= len(held) <= MOST,
                name,
            )
            for name, held in answers(sheet).items()
        ),
    ]
