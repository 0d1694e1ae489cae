"""A Feegle's sheet."""

from game import opponents
from game.clock import when
from game.feegle.state import COLOURS, CRIVENS_BOXES, DRUNK_BOXES, MOST_WYRD, FeegleSheet, FeegleSheets
from game.refusal import Refusal
from game.screen import Block, Line
from game.sheet import Template
from game.sheet_form import AnswerItem, Answers, Question
from game.text import TITLE_CAP, capped, number, sentence

DESCRIPTORS = (
    *("Big", "Wee", "Daft", "Mad", "Hairy", "Soggy", "Muddy", "Lucky", "Singed"),
    *(
        "Crabbit",
        "Glaikit",
        "Sleekit",
        "Drookit",
        "Muckle",
        "Gallus",
        "Thrawn",
        "Peely-Wally",
        "Nearly-Sober",
    ),
)
_DESCRIPTOR_CAP = 30
_RANGES = {
    "willpower": (1, 9),
    "drunkenness": (0, DRUNK_BOXES),
    "wyrd": (0, MOST_WYRD),
    "crivens": (0, CRIVENS_BOXES),
}
STAFF_FIELDS = tuple(_RANGES)


def _template(blurb: str, descriptor: str, drunk: str, wyrd: str) -> Template:
    return Template(blurb, {"descriptor": descriptor, "drunk talent": drunk, "wyrd talent": wyrd})


TEMPLATES = {
    "brawler": _template(
        "Greets the world forehead first.", "Mad", "Fighting things far bigger", "Cannot be put down"
    ),
    "reiver": _template(
        "Has never seen a sheep he could not lift.", "Sleekit", "Stealing livestock", "Gets in anywhere"
    ),
    "piper": _template(
        "His music has ended wars, and parties.", "Crabbit", "Terrible poetry", "A note that shatters stone"
    ),
    "flier": _template(
        "Steers a buzzard, mostly by the ears.",
        "Gallus",
        "Riding anything with wings",
        "Talks the wind round",
    ),
}
QUESTIONS = (
    Question("descriptor", "Descriptor", "A word that goes before your name, such as Daft or Not-So-Wee."),
    Question("drunk talent", "Drunk talent", "What drink makes you good at, such as Stealing livestock."),
    Question("wyrd talent", "Wyrd talent", "Something uncanny that you can do, such as Gets in anywhere."),
)


def set_field(sheet: FeegleSheet, name: str, value: str) -> None:
    if name in _RANGES:
        setattr(sheet, name, number(value, *_RANGES[name], name.title()))
    elif name == "descriptor":
        sheet.descriptor = _descriptor(value)
    elif talent := sentence(value, "A talent", TITLE_CAP):
        setattr(sheet, name.replace(" ", "_"), talent)
    else:
        raise Refusal(f"Say what the talent is, as in '{name} = Stealing livestock'.")


def _descriptor(typed: str) -> str:
    """One word, since it starts each of the Feegle's poses and must not read as a sentence of its own."""
    word = capped("-".join(typed.split()), _DESCRIPTOR_CAP, "A descriptor")
    if not word[:1].isalpha() or not all(each.isalnum() or each in "-'’" for each in word):
        raise Refusal("A descriptor is a word that goes before your name, such as Daft or Not-So-Wee.")
    return word


def answers(sheet: FeegleSheet) -> Answers:
    values = {
        "descriptor": sheet.descriptor,
        "drunk talent": sheet.drunk_talent,
        "wyrd talent": sheet.wyrd_talent,
    }
    return {name: [AnswerItem(value)] if value else [] for name, value in values.items()}


def lacks(sheet: FeegleSheet) -> list[str]:
    return [f"It needs a {name}." for name, entries in answers(sheet).items() if not entries]


def show(sheet: FeegleSheet) -> list[Block]:
    drunk = f"{sheet.drunkenness} of {DRUNK_BOXES}" if sheet.drunkenness <= DRUNK_BOXES else "passed out"
    return [
        Line(sheet.descriptor or "unset", label="Descriptor"),
        Line(str(sheet.willpower), label="Willpower", colour=COLOURS["willpower"]),
        Line(
            f"{drunk}. Talent: {sheet.drunk_talent or 'unset'}",
            label="Drunkenness",
            colour=COLOURS["drunkenness"],
        ),
        Line(
            f"{sheet.wyrd} permanent. Talent: {sheet.wyrd_talent or 'unset'}",
            label="Wyrd",
            colour=COLOURS["wyrd"],
        ),
        Line(f"{sheet.crivens} of {CRIVENS_BOXES} marked", label="Crivens! boxes"),
    ]


def numbers(sheet: FeegleSheet) -> dict[str, int]:
    return {name: getattr(sheet, name) for name in _RANGES}


def _is_out_cold(sheet: FeegleSheet) -> bool:
    return sheet.opponent is not None and (sheet.drunkenness > DRUNK_BOXES or sheet.willpower == 0)


def absence(sheet_set: FeegleSheets, sheet: FeegleSheet) -> str:
    """Until when an opponent is out of action, if he is. A player's Feegle would have left play."""
    if not _is_out_cold(sheet):
        return ""
    back = opponents.rested_at(sheet, sheet_set.rates) or sheet_set.now
    return f"{sheet.name} is out cold, and comes round {when(back, sheet_set.now)}."


def rest_opponents(sheet_set: FeegleSheets) -> None:
    """Give each opponent who has rested the numbers of a new sheet."""
    fresh = numbers(FeegleSheet())
    for sheet in sheet_set.sheets.values():
        if opponents.rest(sheet, sheet_set.now, sheet_set.rates, is_worn=numbers(sheet) != fresh):
            for name, value in fresh.items():
                setattr(sheet, name, value)
