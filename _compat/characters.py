"""0.1.0's calls about characters and their sheets."""

from collections.abc import Callable
from typing import Any

from _compat.rules import as_dict
from commands.sheets import _find_sheet
from game import creation
from game.conflict import Person
from game.names import choose, pick
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.screen import Block
from game.sheet import Sheet, SheetSet
from game.text import SENTENCE_CAP, capped, prose
from world.characters import blocking, chargen, lookup, profiles, screens, sheet_store, sheets
from world.characters.sheet_store import LoadedSheets
from world.characters.sheet_view import SheetView
from world.characters.sheets import SheetHandler
from world.core.settings import rates
from world.core.transactions import saving
from world.models import Partner, SheetRow
from world.presence import looking
from world.roleplay import scenes
from world.stage import notify

type _Action = Callable[[SheetSet[Any], Any], str]


def _in_play(who: Person) -> tuple[SheetHandler, AnyRuleset]:
    return SheetHandler(who.id), scenes.ruleset_in_play(who.id)


class Blocks:
    @staticmethod
    def unblock(who: Person, typed: str) -> str:
        if not (blocked := blocking.names(who)):
            raise Refusal("You have blocked nobody.")
        blocking.lift(who, name := pick(typed, blocked, str, "block of yours"))
        return name


class Chargen:
    @staticmethod
    def show(who: Person) -> list[Block]:
        handler, rules = _in_play(who)
        return screens.creation_steps(rules, handler.draft(rules))

    @staticmethod
    def use_template(who: Person, typed: str) -> None:
        handler, rules = _in_play(who)
        chargen.draft_from(handler, rules, chargen.find_template(rules, typed))

    @staticmethod
    def set_field(who: Person, field: str, value: str) -> None:
        chargen.change_draft(*_in_play(who), field, value)

    @staticmethod
    def finish(who: Person) -> list[Block]:
        return looking.new_sheet(who, scenes.current(who.id), chargen.play_draft(*_in_play(who)))

    @staticmethod
    def quick(who: Person, typed: str) -> list[Block]:
        handler, rules = _in_play(who)
        template = chargen.find_template(rules, typed) if typed else None
        return looking.new_sheet(who, scenes.current(who.id), chargen.play_template(handler, rules, template))

    @staticmethod
    def rename_successor(who: Person, typed: str) -> str:
        return chargen.name_successor(*_in_play(who), typed)

    @staticmethod
    def from_template(rules: AnyRuleset, typed: str) -> Any:
        return creation.from_template(rules, chargen.find_template(rules, typed), rates())

    @staticmethod
    def next_steps(rules: AnyRuleset, who: Person, sheet: Any) -> list[Block]:
        return looking.first_steps(scenes.current(who.id), rules, sheet)


class People:
    @staticmethod
    def find_here(typed: str, asker: Person) -> Person:
        return scenes.find_in(scenes.current(asker.id), typed, asker)

    @staticmethod
    def partner_meant(asker: Person, typed: str) -> Partner | None:
        return scenes.find_partner_in(scenes.current(asker.id), typed, asker)


class Profiles:
    @staticmethod
    def set_detail(who: Person, field: str, typed: str) -> str:
        label = profiles.FIELDS[name := choose(field, profiles.FIELDS, "profile field")]
        profiles.fill_in(who, name, prose(capped(typed, SENTENCE_CAP, label)))
        return f"{label} is {'set' if typed else 'cleared'}. Type 'finger' to see your profile."

    @staticmethod
    def describe(who: Person, typed: str) -> None:
        profiles.set_description(who.id, prose(typed, "The description"))


class Shelves:
    class Loaded(LoadedSheets[Any]):
        @property
        def shelf(self) -> SheetSet[Any]:
            return self.related

    @staticmethod
    def state(rules: AnyRuleset, shelf: SheetSet[Any], sheet: Sheet, *, own: bool) -> dict[str, object]:
        message = screens.sheet_message(SheetView(rules, shelf, sheet), own=own)
        return as_dict(message) | {"screen": message.screen}


class Sheets:
    @staticmethod
    def live_row(rules: AnyRuleset, who: Person) -> SheetRow:
        if rows := sheet_store.live_rows(rules, [who.id]):
            return rows[0]
        raise sheets.need_sheet(rules)

    @staticmethod
    def rows_of(character: int, rules: AnyRuleset) -> list[SheetRow]:
        rows = SheetRow.objects.filter(character=character, ruleset=rules.name).exclude(state="draft")
        return list(rows.order_by("state", "-id"))

    @staticmethod
    def read(rules: AnyRuleset, row: SheetRow) -> tuple[SheetSet[Any], Any]:
        view = LoadedSheets(rules, [row]).view(row.pk)
        return view.related, view.sheet

    @staticmethod
    def screen(rules: AnyRuleset, shelf: SheetSet[Any], sheet: Sheet) -> list[Block]:
        return screens.sheet(SheetView(rules, shelf, sheet))

    @staticmethod
    def show(viewer: Person, typed: str, back: int = 0) -> list[Block]:
        who = lookup.find(typed, viewer) if typed else viewer
        history, back = _find_sheet(viewer, SheetHandler(who.id), typed, back)
        notify.send([viewer.id], screens.sheet_message(history[back], own=who == viewer and not back))
        return screens.sheet_in_history(who, history, back, own=who == viewer)

    @staticmethod
    def change(rules: AnyRuleset, who: Person, action: _Action) -> str:
        return SheetHandler(who.id).apply(rules, action)

    @staticmethod
    @saving()
    def change_all(character: int, action: Callable[[Sheet], None]) -> None:
        handler = SheetHandler(character)
        for name in handler.rulesets():
            with handler.edit(name) as sheet:
                action(sheet)
