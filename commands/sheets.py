"""Sheets and character creation, under whichever ruleset is in play."""

from typing import Any

from commands.base import Command
from game.conflict import Person
from game.refusal import Refusal
from game.ruleset import AnyRuleset
from game.text import bare, number
from world.characters import chargen, lookup, screens
from world.characters.sheet_view import SheetView
from world.characters.sheets import SheetHandler, need_sheet, sheets_of
from world.presence import arrivals, looking
from world.roleplay import scenes
from world.staff import overrides


def _find_sheet(
    viewer: Person, sheets: SheetHandler, typed: str, back: int
) -> tuple[list[SheetView[Any]], int]:
    """Someone's sheets in the viewer's ruleset, or else in their own, and which of them is meant.

    A former name means the sheet that bore it.
    """
    who = sheets.owner
    rules, scene = scenes.ruleset_in_play(who.id), scenes.find_current(viewer.id)
    here = sheets.history(scene.ruleset) if who.id != viewer.id and scene and scene.ruleset else []
    if not (history := here or sheets.history(rules)):
        raise (
            need_sheet(rules)
            if who.id == viewer.id
            else Refusal(f"{who.name} has no {rules.name} sheet yet.")
        )
    back = back or next((n for n, each in enumerate(history) if bare(each.sheet.name) == bare(typed)), 0)
    if back >= len(history):
        raise Refusal(
            f"{who.name} has no {history[0].rules.name} sheet that far back. Try 'sheet {who.name}'."
        )
    return history, back


class CmdSheet(Command):
    """See a character sheet.

    Usage:
      sheet [name]    Yours or someone else's, in this room's ruleset.
      sheet <name> = <n>    A retired sheet: 1 is the one before.
      sheet/set <name>/<field> = <value>    Staff: change a field, beyond the creation budget.
      sheet/restore <name> = <trait or all>    Staff: bring back what is away.

    A character has one sheet in each ruleset. Where a room has no ruleset, you see the one last played.

    Example:
      sheet Bob
    """

    key = "sheet"
    help_category = "character"

    def run(self) -> None:
        if self.left and (partner := scenes.find_partner_in(self.scene, self.left, self.who)):
            self.show(*looking.at_partner(self.scene, partner))
            return
        back = number(self.right, 0, 999, "How far back") if self.right else 0
        who = lookup.find_to_read(self.left, self.who) if self.left else self.who
        history, back = _find_sheet(self.who, sheets_of(who.id), self.left, back)
        self.send(screens.sheet_message(history[back], own=who == self.who and not back))
        self.show(*screens.sheet_in_history(who, history, back, own=who == self.who))

    def on_set(self) -> None:
        self.staff_only()
        name, slash, field = self.left.rpartition("/")
        if not slash or not self.has_equals:
            raise self.usage()
        self.reply(overrides.set_field(self.who, lookup.find(name, self.who), field, self.right))

    def on_restore(self) -> None:
        self.staff_only()
        self.reply(overrides.restore(self.who, lookup.find(self.left, self.who), self.right or "all"))


class CmdChargen(Command):
    """Make a character sheet for this room's ruleset.

    Usage:
      chargen    The templates, or your draft and what it lacks.
      chargen/quick [template]    A ready sheet in one step.
      chargen/replace [template]    The same, in place of a sheet or draft that you built.
      chargen/template <name>    Start a draft from a template.
      chargen/set <field> = <value>    Change your draft.
      chargen/done    Put the draft in play.
      chargen/name <new name>    Name the successor of a retired sheet.

    You can redo a sheet until its first real conflict. Sparring does not count.

    Example:
      chargen/quick
      chargen/set physical = Brawler, Climber, Old Revolver (gear)
    """

    key = "chargen"
    aliases = ["cg"]
    help_category = "character"

    def run(self) -> None:
        if self.text:
            raise self.usage("'chargen' takes a switch, joined on with a slash.")
        self._show_draft()

    def on_quick(self) -> None:
        sheets, rules = self._open_sheets()
        if self.text:
            chargen.find_template(rules, self.text)  # so that only a name that works is offered again
        chargen.check_no_work_is_lost(sheets, rules, self.text)
        self.on_replace()

    def on_replace(self) -> None:
        sheets, rules = self._open_sheets()
        template = chargen.find_template(rules, self.text) if self.text else None
        self._show_new(chargen.play_template(sheets, rules, template))

    def on_template(self) -> None:
        sheets, rules = self._open_sheets()
        chargen.draft_from(sheets, rules, chargen.find_template(rules, self.text))
        self._show_draft()

    def on_set(self) -> None:
        if not self.has_equals:
            raise self.usage()
        if bare(self.left) == "name":
            self._rename(self.right)
            return
        chargen.change_draft(*self._open_sheets(), self.left, self.right)
        self._show_draft()

    def on_done(self) -> None:
        self._show_new(chargen.play_draft(*self._open_sheets()))

    def on_name(self) -> None:
        self._rename(self.needed())

    def _open_sheets(self) -> tuple[SheetHandler, AnyRuleset]:
        return self.caller.sheets, scenes.ruleset_in_play(self.who.id)

    def _show_draft(self) -> None:
        sheets, rules = self._open_sheets()
        self.show(*screens.creation_steps(rules, sheets.draft(rules)))

    def _show_new(self, view: SheetView[Any]) -> None:
        self.show(*looking.new_sheet(self.who, self.scene, view))
        arrivals.join_bystanders(self.who)

    def _rename(self, typed: str) -> None:
        self.reply(
            f"You are now {chargen.name_successor(*self._open_sheets(), typed)}. Both names will log you in."
        )
