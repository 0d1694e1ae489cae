from functools import partial

from commands import objecting
from commands.base import Command, MoveCommand
from game.feegle import rolling
from game.moves import Move
from game.registry import RULESETS
from game.text import bare
from world.conflicts import opening


class CmdTry(Command):
    """Attempt something, against the house. This is real play, not practice.

    Usage:
      try <goal>    The house rolls the room's Wailey, and makes its choices by die.

    Example:
      try Lift the whole sheep.
    """

    key = "try"
    help_category = "feegle"

    def run(self) -> None:
        opening.start_against_the_house(self.who, self.scene_to_speak_in, RULESETS["feegle"], self.needed())


class CmdWailey(Command):
    """Be the DM: ask a Feegle to roll against your Wailey.

    Usage:
      wailey <name>/<dice> = <situation>    1 to 12 dice. He may decline. You need no sheet.

    Example:
      wailey Bob/5 = The farmer's dog has woken up.
    """

    key = "wailey"
    help_category = "feegle"

    def run(self) -> None:
        _, situation = self.both()
        if bare(self.left) == "here":
            self.session.execute_cmd(f"difficulty here = {self.right}")
            return
        name, _, dice = self.left.rpartition("/" if "/" in self.left else " ")
        if not name.strip():
            raise self.usage()
        opener = partial(rolling.call_for_roll, wailey=dice, situation=situation)
        self.start_conflict(RULESETS["feegle"], name, opener, calling=True)


class CmdChallenge(Command):
    """Take on another Feegle, if he agrees.

    Usage:
      challenge <name> = <goal>    Each reads the other's dice as Wailey, and is the other's DM. He wins a tie.
      challenge #<number> = <your version>    Object to a narration. So does its author's name.

    Example:
      challenge Bob = I get the last of the jug.
    """

    key = "challenge"
    help_category = "feegle"

    def run(self) -> None:
        if objecting.is_over_a_narration(self, RULESETS["feegle"]):
            objecting.challenge(self, RULESETS["feegle"])
            return
        name, goal = self.both()
        self.start_conflict(RULESETS["feegle"], name, partial(rolling.challenge, goal=goal))


class _FeegleMove(MoveCommand):
    help_category = "feegle"


class CmdDrink(_FeegleMove):
    """Take a drink before a roll, to use your Drunkenness talent.

    Usage:
      drink    Drunkenness rises by one, for keeps. Beyond five you pass out.
    """

    key = "drink"


class CmdWyrd(_FeegleMove):
    """Add Wyrd dice to a roll, to use your Wyrd talent.

    Usage:
      wyrd <n>    1 to 6 dice, for this roll only. Not together with a drink.

    Example:
      wyrd 3
    """

    key = "wyrd"


class CmdSupport(_FeegleMove):
    """Back a brother's roll with your Willpower dice.

    Usage:
      support <name> [= <how>]    One brother a roll. If it is lost, you mark a Crivens! box.
    """

    key = "support"

    def move(self) -> Move:
        return Move(self.key, target=self.left, how=self.right)


class CmdLower(_FeegleMove):
    """As DM, allow fewer Wyrd dice than a Feegle called on.

    Usage:
      lower <n>    Before the roll, and to no fewer than one. He must then be ready again.
    """

    key = "lower"


class CmdConsequence(_FeegleMove):
    """As DM, impose a consequence after a loss, or when Wailey dominates.

    Usage:
      consequence drink    He gains a Drunkenness.
      consequence sober    He loses one.
      consequence crivens    He fills a Crivens! box.
      consequence flee [exit]    He leaves the room when the conflict closes.
      consequence descriptor <word>    He goes by a new one, from the prompt's list.
      consequence none    Silence does the same.

    Example:
      consequence descriptor Soggy
    """

    key = "consequence"


class CmdDominant(_FeegleMove):
    """As DM, settle a complete tie for dominance.

    Usage:
      dominant <pool>    Silence takes Willpower, then Wyrd, then Drunkenness, then Wailey.
    """

    key = "dominant"


class CmdRecover(_FeegleMove):
    """When Willpower dominates, pull yourself together.

    Usage:
      recover sober    Lower Drunkenness by one.
      recover crivens    Clear one box.
      recover none    Stay as you are.
    """

    key = "recover"


class CmdRiot(_FeegleMove):
    """Tell how your Wyrd talent runs riot, when you have no Crivens! box left to mark.

    Usage:
      riot <text>    Then one Willpower becomes permanent Wyrd, and your boxes clear.

    Example:
      riot Every sheep for a mile floats gently away.
    """

    key = "riot"
