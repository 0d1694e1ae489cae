"""Making a sheet: from a template in one step, or field by field through a draft."""

import secrets
from typing import Any

from game import creation, theme
from game.names import choose
from game.refusal import Refusal
from game.ruleset import AnyRuleset, Ruleset
from game.screen import Hint, Line
from game.sheet import Sheet, Template
from game.sheet_form import Answers
from world.characters import names, restrictions, seats, sheet_store, sheet_texts
from world.characters.sheet_view import SheetView
from world.characters.sheets import SheetHandler
from world.core.settings import check_enabled, rates
from world.core.transactions import transaction
from world.models import SheetRow, StoredTemplate


def templates(rules: AnyRuleset) -> dict[str, Template]:
    """The ruleset's own templates, hidden or not, and the stored ones, by name."""
    return {**rules.templates, **stored(rules)}


def stored(rules: AnyRuleset) -> dict[str, Template]:
    """The templates that staff have made, in play or in a world file."""
    rows = StoredTemplate.objects.filter(ruleset=rules.name).order_by("name")
    return {each.name: Template(each.blurb, dict(each.values)) for each in rows}


def offered(rules: AnyRuleset) -> dict[str, Template]:
    """The templates that players are shown and dealt. Only a ruleset that is switched off can have none."""
    hidden = theme.hidden_names(rules, rates())
    return {name: each for name, each in rules.templates.items() if name not in hidden} | stored(rules)


def find_template(rules: AnyRuleset, name: str) -> Template:
    known = offered(rules)
    return known[choose(name, known, f"{rules.name} template")]


def draft_from[S: Sheet](sheets: SheetHandler, rules: Ruleset[S, Any], template: Template) -> None:
    """Start the draft again from a template."""
    check_open(sheets, rules)
    sheets.save_draft(rules, creation.from_template(rules, template, rates()))


@transaction()
def change_draft[S: Sheet](sheets: SheetHandler, rules: Ruleset[S, Any], field: str, value: str) -> None:
    """Set one field of the draft. With no draft, one is begun from the sheet in play, or from nothing."""
    check_open(sheets, rules)
    sheet_texts.TEXT.admit(sheets.owner, value)
    draft = sheets.draft(rules) or sheets.get(rules) or rules.sheet_type()
    creation.set_field(rules, creation.alone(draft, rates()), draft, field, value)
    sheets.save_draft(rules, draft)


def play_draft[S: Sheet](sheets: SheetHandler, rules: Ruleset[S, Any]) -> SheetView[S]:
    check_open(sheets, rules)
    if (draft := sheets.draft(rules)) is None:
        raise Refusal("You have no draft yet. Type 'chargen' to start one, or 'chargen/quick' to skip it.")
    restrictions.check_unmuted(sheets.owner.account)
    if lacks := rules.lacks(draft, rates()):
        raise Refusal(
            "The draft is not ready. Mend it with 'chargen/set <field> = <value>'.", map(Line, lacks)
        )
    rules.start(draft, rates())
    return sheets.start(rules, draft)


@transaction()
def play_answers[S: Sheet](sheets: SheetHandler, rules: Ruleset[S, Any], answers: Answers) -> SheetView[S]:
    """Make a sheet from the answers on the site's form, and put it in play. Any draft is dropped."""
    check_open(sheets, rules)
    review = creation.review(rules, answers, rates())
    if review.problems or review.lacks:
        raise Refusal("The sheet is not ready yet.", map(Line, [*review.problems.values(), *review.lacks]))
    sheet_texts.TEXT.admit(sheets.owner, sheet_store.encode(review.sheet))
    rules.start(review.sheet, rates())
    return sheets.start(rules, review.sheet)


def check_no_work_is_lost(sheets: SheetHandler, rules: AnyRuleset, template: str = "") -> None:
    """Refuse if a ready-made sheet would replace the player's own sheet or draft. The refusal says how to go ahead."""
    check_open(sheets, rules)
    for what, sheet in (("draft", sheets.draft(rules)), ("sheet", sheets.get(rules))):
        if sheet and creation.is_own_work(rules, sheet, templates(rules).values(), rates()):
            raise Refusal(
                f"Your {rules.name} {what} matches no template, and a ready-made sheet would replace it.",
                [
                    Hint("chargen" if what == "draft" else "sheet", f"See your {what}."),
                    Hint(f"chargen/replace {template}".strip(), "Give it up for the ready-made one."),
                ],
            )


def play_template[S: Sheet](
    sheets: SheetHandler, rules: Ruleset[S, Any], template: Template | None
) -> SheetView[S]:
    """Put a ready-made sheet in play. With no template, one is dealt at random."""
    check_open(sheets, rules)
    template = template or secrets.choice(list(offered(rules).values()))
    return sheets.start(rules, creation.from_template(rules, template, rates()))


@transaction()
def name_successor(sheets: SheetHandler, rules: AnyRuleset, name: str) -> str:
    """Rename the successor of a retired sheet, and return the name. It works once, before any real conflict."""
    check_open(sheets, rules)
    who = sheets.owner.as_player()
    seats.check_free(who)
    retired = SheetRow.objects.filter(character=who.id, state="retired", ruleset=rules.name)
    if (latest := retired.order_by("id").last()) is None:
        raise Refusal(
            "Only the successor of a retired sheet takes a new name. For a new character, see 'help alts'."
        )
    if latest.is_successor_named:
        raise Refusal(
            "A successor takes one new name, and you have taken yours. Staff can change it: see 'help request'."
        )
    retired.filter(pk=latest.pk).update(is_successor_named=True)
    names.TEXT.admit(who, name)
    return names.rename(who, name, is_successor=True)


def check_open(sheets: SheetHandler, rules: AnyRuleset) -> None:
    """Refuse unless this character may make or redo a sheet in the ruleset."""
    check_enabled(rules)
    if sheet := sheets.get(rules):
        seats.check_free(sheets.owner, rules=rules)
        if sheet.played:
            raise Refusal(
                f"Your {rules.name} sheet has been through a real conflict, so it stands. See 'sheet'."
            )
