"""A whole fourth ruleset, as docs/extending.md describes it. Arm-wrestling: the higher sum wins, and the loser tires."""

from commands.base import Command, MoveCommand, Verbs
from game import chances
from game.conflict import SIDES, Conflict, Part, other
from game.moves import Extend, Option, Ready, Verb
from game.refusal import Refusal
from game.ruleset import Odds, Ruleset
from game.screen import Faces, Line
from game.settings import Duration
from game.sheet import News, Sheet, Template
from game.text import number
from world.conflicts import opening

REST = Duration("wrestle.rest", 3600, "Game time for a tired arm to recover.")


class WrestleSheet(Sheet):
    muscle: int = 0
    tired: float | None = None


class WrestleConflict(Conflict):
    grunted: set[int] = set()


class Grunt(Verb):
    name = "grunt"

    def check(self, table, who):
        if who.id in table.conflict.grunted:
            raise Refusal("One grunt each. Type 'ready'.")

    def offer(self, table, who):
        return Option("grunt", "Add a die.")

    def play(self, table, who, move):
        table.conflict.grunted.add(who.id)
        table.pools_changed()
        table.tell(f"{who.name} grunts.")


def grip(table):
    table.conflict.kind = "wrestle"
    table.tell("They lock hands.")
    table.enter("bidding")


class Wrestle(Ruleset):
    name = "wrestle"
    summary = "Elbows on the table."
    first_move = ("grip <name>", "Wrestle someone.")
    kinds = ("wrestle",)
    settings = (REST,)
    sheet_type, conflict_type = WrestleSheet, WrestleConflict
    fields = {"muscle": "2"}
    templates = {"docker": Template("Lifts crates.", {"muscle": "3"})}
    verbs = (Ready(), Grunt(), Extend())

    def set_field(self, shelf, sheet, name, value):
        sheet.muscle = number(value, 1, 9, "Muscle")

    def lacks(self, sheet, rates):
        return [] if 1 <= sheet.muscle <= 3 else ["Muscle is 1 to 3."]

    def show_sheet(self, shelf, sheet):
        return [Line(f"{sheet.muscle}{'' if sheet.tired is None else ', tired'}", label="Muscle")]

    def sheet_state(self, shelf, sheet):
        return {"muscle": sheet.muscle}

    def due(self, sheet, rates):
        return None if sheet.tired is None else sheet.tired + rates[REST]

    def settle(self, shelf):
        rested = [
            each for each in shelf.sheets.values() if each.tired and self.due(each, shelf.rates) <= shelf.now
        ]
        for sheet in rested:
            sheet.tired = None
        return [News(sheet.id, "Your arm is rested.") for sheet in rested]

    def pool(self, table, side):
        who = table.conflict.principal(side)
        return [Part("muscle", table.sheet(who).muscle + (who.id in table.conflict.grunted))]

    def roll(self, table):
        conflict = table.conflict
        acting, resisting = (sum(table.roll(conflict.principal(s), s, self.size(table, s))) for s in SIDES)
        conflict.winner = "acting" if acting > resisting else "resisting"
        table.sheet(conflict.principal(other(conflict.winner))).tired = table.now
        table.close("decided")

    def show_rolls(self, conflict):
        return [Faces(roll.side, roll.faces) for roll in conflict.rolls]

    def chance(self, table):
        return self.odds(table).win

    def odds(self, table):
        return self.odds_between(*(self.size(table, side) for side in SIDES))

    def odds_between(self, first, second):
        win = chances.contest(first, second)[0]
        return Odds(win, [Line(chances.percent(win))])


class CmdGrip(Command):
    """Wrestle someone.

    Usage:
      grip <name>    The higher sum wins.
    """

    key = "grip"

    def run(self):
        opening.against(RULES, self.who, self.needed(), grip)


class CmdGrunt(MoveCommand):
    """Add a die.

    Usage:
      grunt    Once.
    """

    key = "grunt"


class RulesetCmdSet(Verbs):
    key = "wrestle"
    verbs = (CmdGrip, CmdGrunt)


RULES = Wrestle()
