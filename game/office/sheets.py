"""An office sheet: its budget, its two cycles, and its soul."""

from game import house, opponents, wording
from game.clock import when
from game.names import choose
from game.office.settings import BURNOUT, SICK_AWAY, SICK_EVERY, SICK_SOUL, SOUL
from game.office.state import APTITUDES, PERSONAL, RANKS, REALMS, Leave, OfficeSheet, OfficeSheets
from game.refusal import Refusal
from game.screen import Block, Grid, Line
from game.settings import SettingValues
from game.sheet import News, Template
from game.sheet_form import AnswerItem, Answers, Question, Tally
from game.text import listed, number

BUDGETS = {"employee": {"corporate": 5, "personal": 9}, "manager": {"corporate": 9, "personal": 5}}
_BEST = 3
_STAFF_BEST = 20


def _template(blurb: str, role: str, *dice: int) -> Template:
    return Template(blurb, {"role": role} | dict(zip(APTITUDES, map(str, dice), strict=True)))


TEMPLATES = {
    "employee": _template("Liked by everyone, promoted by nobody.", "employee", 1, 2, 1, 1, 3, 2, 2, 2),
    "manager": _template("Has a door, and says it is always open.", "manager", 2, 2, 3, 2, 1, 1, 2, 1),
    "joker": _template(
        "An employee whose replies to all are framed in the kitchen.", "employee", 1, 1, 1, 2, 2, 3, 3, 1
    ),
    "confidant": _template(
        "An employee who knows why everyone is really crying.", "employee", 2, 1, 1, 1, 3, 2, 1, 3
    ),
    "climber": _template(
        "A manager who has read one book, and it was about wolves.", "manager", 3, 1, 2, 3, 2, 1, 1, 1
    ),
}


def set_field(sheet_set: OfficeSheets, sheet: OfficeSheet, name: str, value: str) -> None:
    if name == "role":
        sheet.role = choose(value, RANKS, "role")
        sheet.rank = RANKS[sheet.role]
    elif name == "rank":
        sheet.rank = number(value, 1, 99, "Rank")
    elif name == "soul":
        sheet.soul = number(value, 0, sheet_set.rates[SOUL], "Soul")
        if sheet.leave and sheet.leave.cause == "burnout":
            sheet.leave = None
        drain(sheet_set, sheet, 0)
    else:
        sheet.aptitudes[name] = number(value, 1, _STAFF_BEST, name.title())


def lacks(sheet: OfficeSheet) -> list[str]:
    problems = [] if sheet.role else ["It needs a role: employee or manager."]
    if wrong := [each for each in APTITUDES if not 1 <= sheet.aptitudes.get(each, 0) <= _BEST]:
        problems.append(f"Each aptitude is 1 to {_BEST}. Set {listed(wrong)}.")
    for realm, dice in BUDGETS.get(sheet.role, {}).items():
        if (spent := sum(sheet.aptitudes.get(each, 0) for each in REALMS[realm])) != dice:
            problems.append(
                f"The {realm} aptitudes add up to {spent}, and must add up to {dice} for this role."
            )
    return problems


def questions() -> list[Question]:
    budgets = " ".join(
        f"{role.title()}s have {listed(f'{dice} {realm}' for realm, dice in each.items())} dice."
        for role, each in BUDGETS.items()
    )
    dice = tuple(str(each) for each in range(1, _BEST + 1))
    return [
        Question("role", "Role", budgets, tuple(RANKS)),
        *(
            Question(each, each.title(), f"A {realm} aptitude.", dice)
            for realm, aptitudes in REALMS.items()
            for each in aptitudes
        ),
    ]


def answers(sheet: OfficeSheet) -> Answers:
    return {
        name: [AnswerItem(str(each))]
        for name, each in {"role": sheet.role, **sheet.aptitudes}.items()
        if each
    }


def budget(sheet: OfficeSheet) -> list[Tally]:
    spent = {realm: sum(sheet.aptitudes.get(each, 0) for each in names) for realm, names in REALMS.items()}
    return [
        Tally(f"{realm.title()} dice", f"{spent[realm]} of {dice}", spent[realm] == dice)
        for realm, dice in BUDGETS.get(sheet.role, {}).items()
    ]


def start(sheet: OfficeSheet, rates: SettingValues) -> None:
    sheet.soul, sheet.leave = rates[SOUL], None


def dice_against(sheet: OfficeSheet, aptitude: str, opponent: OfficeSheet) -> int:
    """Dice are doubled for a personal aptitude against a manager, or a corporate one against an employee."""
    doubled = (aptitude in PERSONAL) == (opponent.role == "manager")
    return sheet.aptitudes[aptitude] * (2 if doubled else 1)


def usable(sheet: OfficeSheet) -> list[str]:
    return [each for each in APTITUDES if each not in sheet.resting and each not in sheet.committed.values()]


def realm_of(aptitude: str) -> tuple[str, ...]:
    return next(realm for realm in REALMS.values() if aptitude in realm)


def use(sheet: OfficeSheet, aptitude: str) -> None:
    """An aptitude rests until each of the other three in its realm has had a turn."""
    sheet.resting.append(aptitude)
    resting = [each for each in sheet.resting if each in realm_of(aptitude)]
    if len(resting) == len(realm_of(aptitude)):
        sheet.resting.remove(resting[0])


def drain(sheet_set: OfficeSheets, sheet: OfficeSheet, soul: int) -> int:
    """Take soul, as far as there is any. Returns how much was taken."""
    taken = min(soul, sheet.soul)
    sheet.soul -= taken
    is_burnt_out = sheet.leave is not None and sheet.leave.cause == "burnout"
    if sheet.soul == 0 and not is_burnt_out:
        sheet.leave = Leave("burnout", (house.REST if sheet.opponent else BURNOUT).name, sheet_set.now)
    return taken


def due(sheet: OfficeSheet, rates: SettingValues) -> float | None:
    if sheet.leave is None:
        return opponents.rested_at(sheet, rates)
    return sheet.leave.since + rates.seconds(sheet.leave.rate)


def absence(sheet_set: OfficeSheets, sheet: OfficeSheet) -> str:
    """Why and until when someone is away from conflicts, if they are."""
    if sheet.leave is None:
        return ""
    cause = "off sick" if sheet.leave.cause == "sick" else "burnt out"
    return f"{sheet.name} is {cause}, and is back {when(due(sheet, sheet_set.rates) or 0, sheet_set.now)}."


def call_in_sick(sheet_set: OfficeSheets, sheet: OfficeSheet) -> str:
    if sheet.role != "employee":
        raise Refusal("Managers cannot call in sick. Their soul returns only after they burn out.")
    if sheet.leave:
        raise Refusal(absence(sheet_set, sheet))
    if (
        sheet.called_in is not None
        and (again := sheet.called_in + sheet_set.rates[SICK_EVERY]) > sheet_set.now
    ):
        raise Refusal(f"You called in sick not long ago. You can do so again {when(again, sheet_set.now)}.")
    if sheet.soul >= sheet_set.rates[SOUL]:
        raise Refusal(
            "You have all your soul, so a day off would bring none back. Save it for when you need it."
        )
    sheet.leave, sheet.called_in = Leave("sick", SICK_AWAY.name, sheet_set.now), sheet_set.now
    return f"{absence(sheet_set, sheet)} Up to {sheet_set.rates[SICK_SOUL]} soul returns then."


def come_back(sheet_set: OfficeSheets, sheet: OfficeSheet) -> str:
    most = sheet_set.rates[SOUL]
    was_sick = sheet.leave is not None and sheet.leave.cause == "sick"
    sheet.soul = min(most, sheet.soul + sheet_set.rates[SICK_SOUL]) if was_sick else most // 2
    sheet.soul, sheet.leave = most if sheet.opponent else sheet.soul, None
    return f"back at work, with {sheet.soul} of {most} soul"


def settle(sheet_set: OfficeSheets) -> list[News]:
    news = []
    for sheet in sheet_set.sheets.values():
        sheet.soul = min(sheet.soul, sheet_set.rates[SOUL])
        if sheet.leave and (due(sheet, sheet_set.rates) or 0) <= sheet_set.now:
            news.append(News(sheet.id, f"You are {come_back(sheet_set, sheet)}."))
        is_worn = sheet.soul < sheet_set.rates[SOUL]
        if not sheet.leave and opponents.rest(sheet, sheet_set.now, sheet_set.rates, is_worn=is_worn):
            sheet.soul = sheet_set.rates[SOUL]
    return news


def show(sheet_set: OfficeSheets, sheet: OfficeSheet) -> list[Block]:
    rows = [
        (
            each.title(),
            realm,
            str(sheet.aptitudes.get(each, "unset")),
            "resting" if each in sheet.resting else "usable",
        )
        for realm, aptitudes in REALMS.items()
        for each in aptitudes
    ]
    blocks: list[Block] = [Line(f"{sheet.role}, rank {sheet.rank}" if sheet.role else "unset", label="Role")]
    if sheet.soul or sheet.leave:
        blocks.append(Line(f"{sheet.soul} of {sheet_set.rates[SOUL]}", label="Soul"))
    blocks.append(Grid(("Aptitude", "Realm", "Dice", "To start with"), rows))
    return [*blocks, Line(absence(sheet_set, sheet))] if sheet.leave else blocks


def state(sheet_set: OfficeSheets, sheet: OfficeSheet) -> dict[str, object]:
    return {
        "role": sheet.role,
        "rank": sheet.rank,
        "soul": sheet.soul,
        "max_soul": sheet_set.rates[SOUL],
        "aptitudes": {each: sheet.aptitudes[each] for each in APTITUDES},
        "usable": usable(sheet),
        "blanks": {"aptitude": wording.words(usable(sheet))},
        "away": sheet.leave.cause if sheet.leave else None,
        "returns": due(sheet, sheet_set.rates),
    }
