"""Sheets and character creation, under whichever ruleset is in play."""

from commands.base import Command
from game.text import bare, number
from world.characters import chargen, lookup, sheets
from world.presence import arrivals, looking
from world.staff import overrides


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
        if self.left and lookup.partner_meant(self.who, self.left):
            self.show(*looking.at(self.who, self.left))
            return
        self.show(
            *sheets.show(self.who, self.left, number(self.right, 0, 999, "How far back") if self.right else 0)
        )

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
      chargen/template <name>    Start a draft from a template.
      chargen/set <field> = <value>    Change your draft.
      chargen/done    Put the draft in play.
      chargen/name <new name>    Name the successor of a retired sheet.

    You can redo a sheet until its first real conflict. Sparring does not count.

    Example:
      chargen/template burglar
      chargen/set physical = Brawler, Climber, Old Revolver (gear)
    """

    key = "chargen"
    aliases = ["cg"]
    help_category = "character"

    def run(self) -> None:
        if self.text:
            raise self.usage("'chargen' takes a switch, joined on with a slash.")
        self.show(*chargen.show(self.who))

    def on_quick(self) -> None:
        self.show(*chargen.quick(self.who, self.text))
        arrivals.join_bystanders(self.who)

    def on_template(self) -> None:
        chargen.use_template(self.who, self.text)
        self.show(*chargen.show(self.who))

    def on_set(self) -> None:
        if not self.has_equals:
            raise self.usage()
        if bare(self.left) == "name":
            self._rename(self.right)
            return
        chargen.set_field(self.who, self.left, self.right)
        self.show(*chargen.show(self.who))

    def on_done(self) -> None:
        self.show(*chargen.finish(self.who))
        arrivals.join_bystanders(self.who)

    def on_name(self) -> None:
        self._rename(self.needed())

    def _rename(self, typed: str) -> None:
        self.reply(f"You are now {chargen.rename_successor(self.who, typed)}. Both names will log you in.")
