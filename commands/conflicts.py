"""The verbs of any conflict."""

from commands.base import Command, MoveCommand
from game.moves import Move
from world.conflicts import records
from world.staff import overrides


class CmdConflict(Command):
    """See a conflict: its pools, who is awaited, and what you can type.

    Usage:
      conflict    The one you are in or watching, or else your last.
      conflict <id>    Any other, open or closed.
      conflict/list    Staff: every open conflict.
      conflict/cancel <id> = <reason>    Staff: end one, and return every stake.
    """

    key = "conflict"
    help_category = "conflict"

    def run(self) -> None:
        self.show(*records.show(self.who, self.text))

    def on_list(self) -> None:
        self.staff_only()
        self.show(*overrides.open_conflicts())

    def on_cancel(self) -> None:
        self.staff_only()
        self.reply(overrides.cancel(self.who, *self.both()))


class CmdHistory(Command):
    """List someone's latest conflicts.

    Usage:
      history [name]    Yours, unless you name someone.
    """

    key = "history"
    help_category = "conflict"

    def run(self) -> None:
        self.show(*records.history(self.named_or_self()))


class CmdReady(MoveCommand):
    """Say that you have nothing more to add.

    Usage:
      ready    The dice roll once both sides are ready, and bystanders have had their chance.

    Any change to either pool makes both sides unready again.
    """

    key = "ready"


class CmdPass(MoveCommand):
    """As a bystander, stay out of a conflict.

    Usage:
      pass    The roll stops waiting for you. You may still help until it happens.
      pass <name>    When several are open here, the one in which that character leads a side.
    """

    key = "pass"

    def move(self) -> Move:
        return Move(self.key, target=self.text)


class CmdAgree(MoveCommand):
    """Accept what the other side proposes.

    Usage:
      agree    To an Attribute, lethal stakes, a bargain or a Feegle's roll.
    """

    key = "agree"
    aliases = ["accept"]


class CmdRefuse(MoveCommand):
    """Turn down what the other side proposes.

    Usage:
      refuse    Lethal stakes, a bargain or a Feegle's roll. Silence refuses too.
    """

    key = "refuse"
    aliases = ["decline"]


class CmdConcede(MoveCommand):
    """Give up a conflict before the dice.

    Usage:
      concede    The prompt says what it would cost.

    In rocket it works only before your first bid. It calls off a conflict you began, and lets an objector's
    version stand with the shortest lock. In office you lose at the pools as they stand.
    """

    key = "concede"


class CmdExtend(MoveCommand):
    """Ask for more time.

    Usage:
      extend    Adds one step to the deadline. Each side may do it once.
    """

    key = "extend"


class CmdOdds(Command):
    """Work out exact chances.

    Usage:
      odds    For the conflict you are in or watching, with the pools as they stand.
      odds <dice> vs <dice>    For any two pools, by this room's rules.
      odds <name>    In office: compare the aptitudes open to you against someone.

    Example:
      odds 4 vs 3
    """

    key = "odds"
    help_category = "conflict"

    def run(self) -> None:
        self.show(*records.odds(self.who, self.text))


class CmdVerify(Command):
    """Check that a closed conflict's dice were not tampered with.

    Usage:
      verify [id]    Your last conflict, unless you give a number.
    """

    key = "verify"
    help_category = "conflict"

    def run(self) -> None:
        self.show(*records.verify(self.who, self.text))
