"""Character creation, the same under every ruleset: a draft is a sheet that is not yet in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game import wording
from game.conflict import Conflict
from game.refusal import Refusal
from game.ruleset import Ruleset
from game.settings import SettingValues
from game.sheet import Sheet, SheetSet, Template
from game.sheet_form import AnswerItem, Answers, Question, Tally


@dataclass(frozen=True)
class Review[S: Sheet]:
    """What some answers come to."""

    sheet: S
    problems: dict[str, str]
    """Why an answer was refused, by its field."""
    lacks: list[str]
    budget: Sequence[Tally]


def alone[S: Sheet](sheet: S, rates: SettingValues, now: float = 0) -> SheetSet[S]:
    """A set of sheets for a sheet that has no dealings with any other."""
    return SheetSet(sheets={sheet.id: sheet}, now=now, rates=rates)


def set_field[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], sheet_set: SheetSet[S], sheet: S, typed: str, value: str, *, staff: bool = False
) -> str:
    """Set the field that was meant, and return its name."""
    name = wording.choose(typed, [*rules.fields, *(rules.staff_fields if staff else ())], "field")
    rules.check_typed(name, value)
    rules.set_field(sheet_set, sheet, name, value)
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
    for name, value in _values(rules, template):
        rules.set_field(alone(sheet, rates), sheet, name, value)
    return sheet


def _values[S: Sheet, C: Conflict](rules: Ruleset[S, C], template: Template) -> list[tuple[str, str]]:
    return [(wording.choose(typed, rules.fields, "field"), value) for typed, value in template.fields.items()]


def template_answers[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], template: Template, rates: SettingValues
) -> Answers:
    """A template as a filled form."""
    fitted = rules.answers(from_template(rules, template, rates))
    return fitted or {name: [AnswerItem(value)] for name, value in _values(rules, template)}


def review[S: Sheet, C: Conflict](rules: Ruleset[S, C], answers: Answers, rates: SettingValues) -> Review[S]:
    """Fill in a new sheet as far as the answers allow, and say all that is wrong with it."""
    sheet, problems = rules.sheet_type(), {}
    for question in rules.questions():
        if problem := _answer(rules, alone(sheet, rates), sheet, question, answers.get(question.field, ())):
            problems[question.field] = problem
    return Review(sheet, problems, rules.lacks(sheet, rates), rules.budget(sheet, rates))


def _answer[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], sheet_set: SheetSet[S], sheet: S, question: Question, entries: Sequence[AnswerItem]
) -> str:
    """Set a field entry by entry, so that one which is refused leaves the rest counted. Returns the first refusal."""
    taken: list[AnswerItem] = []
    problem = ""
    for entry in entries:
        try:
            set_field(rules, sheet_set, sheet, question.field, question.value([*taken, entry]))
            taken.append(entry)
        except Refusal as refusal:
            problem = problem or refusal.message
    if problem and taken:
        set_field(rules, sheet_set, sheet, question.field, question.value(taken))
    return problem


def is_own_work[S: Sheet, C: Conflict](
    rules: Ruleset[S, C], sheet: S, templates: Iterable[Template], rates: SettingValues
) -> bool:
    """Whether a sheet is unlike every template, so that it could not be had again in one step."""

    def choices(each: S) -> object:
        return rules.answers(each) or replace(each, id=0, name="", started=0)

    return choices(sheet) not in (choices(from_template(rules, each, rates)) for each in templates)
