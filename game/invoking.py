"""Invoking a fact: the record as the underdog's weapon. Facts can level a fight, and never win it."""

from collections.abc import Mapping

from game.clock import DAY, WEEK
from game.conflict import SIDES, Conflict, Invocation, Person, Prospect, Side, other
from game.house import INVOCATIONS, RECOVERY
from game.settings import SettingValues
from game.sheet import News, Sheet, SheetSet
from game.table import Table

YOUNGEST = DAY
"""How old a fact must be, in game time."""
_NEW_FOR = 2 * WEEK

type Sizes = Mapping[Side, int]


def ready(sheet: Sheet | None, rates: SettingValues) -> int:
    """How many invocations a sheet could use now. An opponent has none."""
    if sheet is None or sheet.opponent:
        return 0
    return max(0, rates[INVOCATIONS] - sheet.invoked)


def due(sheet: Sheet, rates: SettingValues) -> float | None:
    """The game time at which the next spent invocation returns."""
    return sheet.invoked_since + rates[RECOVERY] if sheet.invoked else None


def settle[S: Sheet](sheet_set: SheetSet[S]) -> list[News]:
    news = []
    for sheet in sheet_set.sheets.values():
        before = sheet.invoked
        while (back := due(sheet, sheet_set.rates)) is not None and back <= sheet_set.now:
            sheet.invoked, sheet.invoked_since = sheet.invoked - 1, back
        if sheet.invoked < before and (held := ready(sheet, sheet_set.rates)):
            news.append(News(sheet.id, f"You can invoke another fact, and now have {held} to use."))
    return news


def unspent(conflict: Conflict, side: Side) -> list[Invocation]:
    return [each for each in conflict.invocations if each.side == side and not each.is_spent]


def counting[S: Sheet, C: Conflict](table: Table[S, C], sizes: Sizes) -> dict[Side, int]:
    """The dice that invocations add to pools of some sizes: only for the side that is behind, and only up to level."""
    conflict = table.conflict
    if conflict.levelled is not None:
        return conflict.levelled
    behind = min(SIDES, key=sizes.__getitem__)
    held = ready(table.find_sheet(conflict.principal(behind)), table.rates)
    counted = min(sizes[other(behind)] - sizes[behind], len(unspent(conflict, behind)), held)
    return {behind: counted} if counted else {}


def spend[S: Sheet, C: Conflict](table: Table[S, C], sizes: Sizes, chance: float) -> None:
    """Fix, as the dice are rolled, which invocations count. Only those are spent. `chance` is Acting's."""
    conflict = table.conflict
    if conflict.levelled is not None:
        return
    conflict.levelled = counting(table, sizes)
    _note_prospect(table, sizes, chance)
    for side, counted in conflict.levelled.items():
        sheet = table.sheet(conflict.principal(side))
        if not sheet.invoked:
            sheet.invoked_since = table.now
        sheet.invoked += counted
        for each in unspent(conflict, side)[:counted]:
            each.is_spent = True


def _note_prospect[S: Sheet, C: Conflict](table: Table[S, C], sizes: Sizes, chance: float) -> None:
    conflict = table.conflict
    underdog: Person = conflict.principal(min(SIDES, key=sizes.__getitem__))
    is_uneven = sizes["acting"] != sizes["resisting"]
    starter = table.find_sheet(conflict.acting)
    conflict.prospect = conflict.prospect or Prospect(
        favourite=max(chance, 1 - chance),
        could_invoke=is_uneven
        and not conflict.appeals
        and ready(table.find_sheet(underdog), table.rates) > 0,
        is_newcomers=starter is not None and table.real - starter.started < _NEW_FOR,
    )
