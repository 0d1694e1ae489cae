from functools import partial

from commands import objecting
from commands.base import Command, MoveCommand
from game.moves import Move
from game.office import contest
from game.office.sheets import call_in_sick
from game.office.state import APTITUDES
from game.registry import RULESETS
from world.characters import seats


class CmdChallenge(Command):
    """Take someone on. You both roll the aptitude you pick, and the higher sum wins.

    Usage:
      challenge <name>/<aptitude> [= <issue>]    'odds <name>' compares the aptitudes open to you.
      challenge #<number>/<aptitude> = <your version>    Object to a narration. So does its author's name.

    Corporate aptitudes (productivity, teamwork, professionalism, loyalty) are doubled against an employee, and
    personal ones (charm, wit, nerve, empathy) against a manager. Once used, an aptitude rests until you have
    started a conflict with the other three in its realm.

    Example:
      challenge Bob/charm = I get Friday off.
    """

    key = "challenge"
    help_category = "office"

    def run(self) -> None:
        if objecting.is_over_a_narration(self, RULESETS["office"]):
            objecting.challenge(self, RULESETS["office"])
            return
        name, aptitude = self.name_and(APTITUDES)
        self.start_conflict(
            RULESETS["office"],
            name,
            partial(contest.challenge, aptitude=aptitude, issue=self.right),
        )


class CmdBurn(MoveCommand):
    """Burn soul for extra dice on this roll.

    Usage:
      burn <n>    One die a point, paid win or lose. Never your last point.

    Example:
      burn 2
    """

    key = "burn"
    help_category = "office"


class CmdSupport(MoveCommand):
    """Lend one die to a side in someone else's conflict.

    Usage:
      support <name> [= <how>]    If that side loses, you lose the same soul as they do.
    """

    key = "support"
    aliases = ["lend"]
    help_category = "office"

    def move(self) -> Move:
        return Move(self.key, target=self.left or self.needed(), how=self.right)


class CmdCounter(MoveCommand):
    """After a tie between equals, pick the personal aptitude for the tie-break.

    Usage:
      counter <aptitude>    Charm, wit, nerve or empathy. Silence picks your best.
    """

    key = "counter"
    help_category = "office"


class CmdInflict(MoveCommand):
    """As the winner, take soul and end the conflict.

    Usage:
      inflict <n>    From 0 up to the cap, which is the difference between the numbers of dice.
    """

    key = "inflict"
    help_category = "office"


class CmdOffer(MoveCommand):
    """As the winner, offer to take less soul in return for a promise.

    Usage:
      offer <n> = <terms>    At most twice. Nothing enforces a promise, but everyone can read it.

    Example:
      offer 1 = You cover my shift on Friday.
    """

    key = "offer"
    help_category = "office"

    def move(self) -> Move:
        amount, terms = self.both()
        return Move(self.key, terms, amount)


class CmdSick(Command):
    """As an employee, call in sick to recover soul.

    Usage:
      sick    You are away from conflicts for a game hour. Once a game day.
    """

    key = "sick"
    help_category = "office"

    def run(self) -> None:
        seats.check_free(self.who, rules=RULESETS["office"])
        self.reply(self.caller.sheets.apply(RULESETS["office"], call_in_sick))
