"""A whole ruleset as a plugin. Arm-wrestling: the higher sum wins, and the loser's arm is tired for a while.

Copy this file into plugins/ in the data folder, restart, and type `ruleset here = wrestle`.
"""

from fractions import Fraction

from commands.base import Command, MoveCommand
from game import chances
from game.conflict import SIDES, Conflict, Part, Person, Side, other
from game.moves import Extend, Move, Option, Ready, Verb
from game.refusal import Refusal
from game.ruleset import Odds, Ruleset
from game.screen import Block, Faces, Line
from game.settings import Duration, SettingValues
from game.sheet import News, Sheet, SheetSet, Template
from game.table import Table
from game.text import number
from world.core.app import App

REST = Duration("wrestle.rest", 3600, "Game time for a tired arm to recover.")

HELP = """# Arm-wrestling

`grip <name>` starts a bout. Each side rolls a die for each point of Muscle, and may `grunt` once for another.
The higher sum wins, and a tie goes to whoever was gripped. The loser is tired, and cannot grunt until rested.
"""


class WrestleSheet(Sheet):
    muscle: int = 0
    tired: float | None = None
    """The game time at which they last lost, until they have rested."""


class WrestleConflict(Conflict):
    grunted: set[int] = set()


type Sheets = SheetSet[WrestleSheet]
type Bout = Table[WrestleSheet, WrestleConflict]


def grip(table: Bout) -> None:
    """Open a bout."""
    table.conflict.kind = "wrestle"
    table.tell("They lock hands.")
    table.enter("bidding")


class Grunt(Verb[WrestleSheet, WrestleConflict]):
    name = "grunt"

    def check(self, table: Bout, who: Person) -> None:
        if who.id in table.conflict.grunted:
            raise Refusal("One grunt each. Type 'ready'.")
        if table.sheet(who).tired is not None:
            raise Refusal("You are too tired to grunt. Type 'ready'.")

    def offer(self, table: Bout, who: Person) -> Option:
        return Option("grunt", "Add a die.")

    def play(self, table: Bout, who: Person, move: Move) -> None:
        table.conflict.grunted.add(who.id)
        table.pools_changed()
        table.tell(f"{who.name} grunts.")


class Wrestle(Ruleset[WrestleSheet, WrestleConflict]):
    name = "wrestle"
    summary = "Elbows on the table."
    first_move = ("grip <name>", "Wrestle someone.")
    kinds = ("wrestle",)
    settings = (REST,)
    sheet_type, conflict_type = WrestleSheet, WrestleConflict
    fields = {"muscle": "2"}
    templates = {"docker": Template("Lifts crates.", {"muscle": "3"})}
    verbs = (Ready(), Grunt(), Extend())

    def set_field(self, sheet_set: Sheets, sheet: WrestleSheet, name: str, value: str) -> None:
        sheet.muscle = number(value, 1, 9, "Muscle")

    def lacks(self, sheet: WrestleSheet, rates: SettingValues) -> list[str]:
        return [] if 1 <= sheet.muscle <= 3 else ["Muscle is 1 to 3."]

    def show_sheet(self, sheet_set: Sheets, sheet: WrestleSheet) -> list[Block]:
        return [Line(f"{sheet.muscle}{'' if sheet.tired is None else ', tired'}", label="Muscle")]

    def sheet_state(self, sheet_set: Sheets, sheet: WrestleSheet) -> dict[str, object]:
        return {"muscle": sheet.muscle}

    def due(self, sheet: WrestleSheet, rates: SettingValues) -> float | None:
        return None if sheet.tired is None else sheet.tired + rates[REST]

    def settle(self, sheet_set: Sheets) -> list[News]:
        news = []
        for sheet in sheet_set.sheets.values():
            if (due := self.due(sheet, sheet_set.rates)) is not None and due <= sheet_set.now:
                sheet.tired = None
                news.append(News(sheet.id, "Your arm is rested."))
        return news

    def pool(self, table: Bout, side: Side) -> list[Part]:
        who = table.conflict.principal(side)
        return [Part("muscle", table.sheet(who).muscle + (who.id in table.conflict.grunted))]

    def roll(self, table: Bout) -> None:
        conflict = table.conflict
        acting, resisting = (sum(table.roll(conflict.principal(s), s, self.size(table, s))) for s in SIDES)
        conflict.winner = "acting" if acting > resisting else "resisting"
        table.sheet(conflict.principal(other(conflict.winner))).tired = table.now
        table.close("decided")

    def show_rolls(self, conflict: WrestleConflict) -> list[Block]:
        return [Faces(roll.side, roll.faces) for roll in conflict.rolls]

    def chance(self, table: Bout) -> Fraction:
        return self.odds(table).win

    def odds(self, table: Bout) -> Odds:
        return self.odds_between(*(self.size(table, side) for side in SIDES))

    def odds_between(self, first: int, second: int) -> Odds:
        win = chances.contest(first, second)[0]
        return Odds(win, [Line(chances.percent(win))])


RULES = Wrestle()


class CmdGrip(Command):
    """Wrestle someone.

    Usage:
      grip <name>    The higher sum wins.
    """

    key = "grip"
    help_category = "wrestle"

    def run(self) -> None:
        self.start_conflict(RULES, self.needed(), grip)


class CmdGrunt(MoveCommand):
    """Add a die.

    Usage:
      grunt    Once.
    """

    key = "grunt"
    help_category = "wrestle"


def register(app: App) -> None:
    app.ruleset(RULES, [CmdGrip, CmdGrunt])
    app.help("wrestle", HELP)
