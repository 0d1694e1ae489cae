"""Character creation, the same under every ruleset: a draft is a sheet that is not yet in play."""

from game import wording
from game.conflict import Conflict
from game.ruleset import Ruleset
from game.settings import SettingValues
from game.sheet import Sheet, SheetSet, Template


def alone[S: Sheet](sheet: S, rates: SettingValues, now: float = 0) -> SheetSet[S]:
    """A shelf for a sheet that has no dealings with any other."""
    return SheetSet(sheets={sheet.id: sheet}, now=now, rates=rates)


def set_field[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], shelf: SheetSet[S], sheet: S, typed: str, value: str, *, staff: bool = False
) -> str:
    """Set the field that was meant, and return its name."""
    name = wording.choose(typed, [*rules.fields, *(rules.staff_fields if staff else ())], "field")
    rules.set_field(shelf, sheet, name, value)
    return name


def from_template[S: Sheet, C: Conflict](rules: Ruleset[S, C], template: Template, rates: SettingValues) -> S:
    sheet = _as_written(rules, template, rates)
    rules.fit(sheet, rates)
    rules.start(sheet, rates)
    return sheet


def is_fitted[S: Sheet, C: Conflict](rules: Ruleset[S, C], template: Template, rates: SettingValues) -> bool:
    """Whether a template, as written, is outside the budget, so that `from_template` changes it."""
    return bool(rules.lacks(_as_written(rules, template, rates), rates))


def _as_written[S: Sheet, C: Conflict](rules: Ruleset[S, C], template: Template, rates: SettingValues) -> S:
    sheet = rules.sheet_type()
    for name, value in template.fields.items():
        set_field(rules, alone(sheet, rates), sheet, name, value)
    return sheet
