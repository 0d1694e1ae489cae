"""Making a sheet: from a template in one step, or field by field through a draft."""

import secrets
from typing import Any

from game import creation
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from game.sheet import Template
from world.characters import lookup, seats, sheet_store, sheets
from world.characters.sheet_store import LoadedSheets
from world.core import settings
from world.core.settings import rates
from world.core.transactions import on_commit, saving
from world.models import Name, SheetRow, StoredTemplate
from world.stage import accounts, rooms


def templates(rules: AnyRuleset) -> dict[str, Template]:
    stored = StoredTemplate.objects.filter(ruleset=rules.name).order_by("name")
    return {**rules.templates, **{each.name: Template(each.blurb, dict(each.values)) for each in stored}}


def check_enabled(rules: AnyRuleset) -> None:
    if not rates()[settings.enabled(rules)]:
        raise Refusal(f"Staff have switched {rules.name} off for now. You can still talk and pose here.")


def show(who: Person) -> list[Block]:
    """The draft, what it lacks, and what to type next."""
    rules = sheets.ruleset_in_play(who.id)
    draft = _draft(rules, who)
    field, example = next(iter(rules.fields.items()))
    blocks: list[Block] = [title(f"Making a character for {rules.name}")]
    if draft is None:
        rows = [(name, each.blurb) for name, each in templates(rules).items()]
        blocks += [
            Grid(("Template", "Who they are"), rows),
            heading("You can type"),
            Hint("chargen/quick <template>", "Play one of these now."),
            Hint("chargen/template <name>", "Start a draft from one, and change it."),
            Hint(
                "chargen/set <field> = <value>", f"Start from nothing. The fields: {', '.join(rules.fields)}."
            ),
            Line(f"chargen/set {field} = {example}", label="For example"),
        ]
        return blocks
    blocks += rules.show_sheet(creation.alone(draft, rates()), draft)
    if lacks := rules.lacks(draft, rates()):
        blocks += [heading("Still to do"), *map(Line, lacks)]
    blocks += [
        heading("You can type"),
        Hint("chargen/set <field> = <value>", f"Set one of: {', '.join(rules.fields)}."),
        Hint("chargen/template <name>", f"Start again from one of: {', '.join(templates(rules))}."),
    ]
    if lacks:
        return [*blocks, Line(f"chargen/set {field} = {example}", label="For example")]
    return [*blocks, Hint("chargen/done", "Play this sheet.")]


@saving()
def use_template(who: Person, typed: str) -> None:
    rules = _open_for(who)
    _keep_draft(rules, who, from_template(rules, typed))


@saving()
def set_field(who: Person, field: str, value: str) -> None:
    rules = _open_for(who)
    live = sheet_store.live_rows(rules, [who.id])
    draft = _draft(rules, who) or (sheet_store.decode(rules, live[0]) if live else rules.sheet_type())
    creation.set_field(rules, creation.alone(draft, rates()), draft, field, value)
    _keep_draft(rules, who, draft)


@saving()
def finish(who: Person) -> list[Block]:
    rules = _open_for(who)
    if (draft := _draft(rules, who)) is None:
        raise Refusal("You have no draft yet. Type 'chargen' to start one, or 'chargen/quick' to skip it.")
    if lacks := rules.lacks(draft, rates()):
        raise Refusal(
            "The draft is not ready. Mend it with 'chargen/set <field> = <value>'.", map(Line, lacks)
        )
    rules.start(draft, rates())
    return _enter_play(rules, who, draft)


@saving()
def quick(who: Person, typed: str) -> list[Block]:
    rules = _open_for(who)
    return _enter_play(rules, who, from_template(rules, typed or secrets.choice(list(templates(rules)))))


@saving()
def rename_successor(who: Person, typed: str) -> str:
    """A character who has left play may come back under a new name, until their first real conflict."""
    rules = _open_for(who)
    seats.check_free(who)
    retired = SheetRow.objects.filter(character=who.id, state="retired")
    if 0 < retired.count() < Name.objects.filter(profile_id=who.id).count():
        raise Refusal(
            "A successor takes one new name, and you have taken yours. Staff can change it: see 'help request'."
        )
    if not retired.filter(ruleset=rules.name).exists():
        raise Refusal(
            "Only the successor of a retired sheet takes a new name. For a new character, see 'help alts'."
        )
    return rename(who, typed)


@saving()
def rename(who: Person, typed: str) -> str:
    name = lookup.check_name(typed, own=who.id, account=who.account)
    lookup.claim_name(lookup.profile_of(who), name)
    sheets.change_all(who.id, lambda sheet: setattr(sheet, "name", name))
    on_commit(lambda: accounts.rename(who.id, name))
    return name


def from_template(rules: AnyRuleset, typed: str) -> Any:
    known = templates(rules)
    return creation.from_template(rules, known[choose(typed, known, f"{rules.name} template")], rates())


def _open_for(who: Person) -> AnyRuleset:
    """The ruleset in play, if this character may make or redo a sheet in it."""
    rules = sheets.ruleset_in_play(who.id)
    check_enabled(rules)
    for row in sheet_store.live_rows(rules, [who.id]):
        seats.check_free(who)
        if sheet_store.decode(rules, row).played:
            raise Refusal(
                f"Your {rules.name} sheet has been through a real conflict, so it stands. See 'sheet'."
            )
    return rules


def _draft(rules: AnyRuleset, who: Person) -> Any:
    row = SheetRow.objects.filter(character=who.id, ruleset=rules.name, state="draft").first()
    return sheet_store.decode(rules, row) if row else None


def _keep_draft(rules: AnyRuleset, who: Person, draft: Any) -> SheetRow:
    draft.name = who.name
    defaults = {"document": sheet_store.encode(draft)}
    return SheetRow.objects.update_or_create(defaults, character=who.id, ruleset=rules.name, state="draft")[0]


def _enter_play(rules: AnyRuleset, who: Person, sheet: Any) -> list[Block]:
    sheet.name = who.name
    SheetRow.objects.filter(character=who.id, ruleset=rules.name, state="draft").delete()
    row, _ = SheetRow.objects.update_or_create(
        {"document": sheet_store.encode(sheet)}, character=who.id, ruleset=rules.name, state="live"
    )
    loaded = LoadedSheets(rules, [row])
    loaded.save(resend=True)
    sheets.note_played([who.id], rules)
    blocks = sheets.screen(rules, loaded.shelf, loaded.shelf.sheets[row.pk])
    blocks += [
        notice("Your sheet is ready. You can redo it until your first real conflict."),
        heading("You can type"),
    ]
    if len(sheets.rows_of(who.id, rules)) > 1:
        blocks.append(Hint("chargen/name <new name>", "Give your successor a name of their own."))
    return blocks + next_steps(rules, who, sheet)


def next_steps(rules: AnyRuleset, who: Person, sheet: Any) -> list[Block]:
    """How someone with a sheet starts playing from where they stand."""
    here = rooms.room_of(who.id)
    if here.ruleset is not rules:
        leads = [
            way for way in rooms.exits(here.id) if (to := rooms.info(way.destination)) and to.ruleset is rules
        ]
        return [Hint(way.name, f"Go where {rules.name} is played.") for way in leads[:1]] or [
            Hint("home", f"Return to the lobby, and find a {rules.name} room from there.")
        ]
    practice = [rules.practice(each.name, sheet) for each in lookup.partners(here.id)[:1]]
    return [Hint(*each) for each in (*practice, rules.first_move)]
