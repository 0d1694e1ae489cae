"""Heists and combat."""

from functools import partial

from commands.base import Command, MoveCommand
from commands.conflicts import show_conflict
from game.registry import RULESETS
from game.rocket import combat, heist
from game.rocket.sheets import replace
from game.rocket.state import ATTRIBUTES
from world.characters import seats
from world.conflicts import playing


class CmdHeist(Command):
    """Attack a piece of someone's Equipment.

    Usage:
      heist <name> = <equipment>    Its kind fixes the Attribute.
      sabotage <name> = <gear>    In Stealth.
      hack <name> = <data>    In Technological.
      undermine <name> = <connections>    In Social.

    Win, and you disable, steal or destroy it, by your margin. Lose, and they gain a bonus for a combat against you.

    Example:
      heist Bob = Old Revolver
    """

    key = "heist"
    aliases = ["sabotage", "hack", "undermine"]
    help_category = "rocket"

    def run(self) -> None:
        name, piece = self.both()
        self.start_conflict(
            RULESETS["rocket"], name, partial(heist.heist, piece=piece, verb=self.cmdname), is_attack=True
        )


class CmdSpoils(MoveCommand):
    """Choose what comes of a heist that you won.

    Usage:
      spoils    The menu, with return dates.
      spoils disable <piece>, ...    They return in the order you name them.
      spoils steal <piece>, ...    You can bid them until they go home.
      spoils destroy    After a Total win.

    Each extra piece costs one level of your margin, and so does stealing. A Basic win simply disables the piece.

    Example:
      spoils steal Old Revolver
    """

    key = "spoils"
    help_category = "rocket"

    def run(self) -> None:
        if not self.text and seats.all_of(self.who.id):
            show_conflict(self)
        else:
            super().run()


class CmdReplace(Command):
    """Fill the slot of a destroyed piece, once its time has come.

    Usage:
      replace <piece> = <new name>    Add (gear), (data) or (connections) to change its kind.

    Example:
      replace Old Revolver = Shotgun
    """

    key = "replace"
    help_category = "rocket"

    def run(self) -> None:
        piece, new = self.both()
        self.reply(
            playing.change_sheet(RULESETS["rocket"], self.who, partial(replace, piece=piece, new=new), new)
        )


class CmdAttack(Command):
    """Start a combat, in any Attribute.

    Usage:
      attack <name>/<attribute> [= <intent>]    The loser takes 1 to 3 wounds.
      attack/lethal <name>/<attribute> [= <intent>]    A Total winner may take the loser out of play.

    Lethal stakes usually need the other side's consent, and they cut both ways.

    Example:
      attack Bob/social = I ruin his good name.
    """

    key = "attack"
    help_category = "rocket"

    def run(self, *, lethal: bool = False) -> None:
        name, attribute = self.name_and(ATTRIBUTES)
        opener = partial(combat.attack, attribute=attribute, intent=self.right, lethal=lethal)
        self.start_conflict(RULESETS["rocket"], name, opener, is_attack=True)

    def on_lethal(self) -> None:
        self.run(lethal=True)


class CmdFinish(MoveCommand):
    """After a Total win in a lethal combat, take the loser out of play.

    Usage:
      finish    Their sheet retires, and their player may make a successor.
    """

    key = "finish"
    help_category = "rocket"


class CmdSpare(MoveCommand):
    """After a Total win in a lethal combat, let the loser live.

    Usage:
      spare    They are wounded as usual. Silence does the same.
    """

    key = "spare"
    help_category = "rocket"
