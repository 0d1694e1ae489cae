"""Bidding, helping, and standing orders."""

from functools import partial

from commands.base import Command, MoveCommand
from game.moves import Move
from game.registry import RULESETS
from game.rocket.sheets import set_orders
from world.conflicts import playing


class CmdBid(MoveCommand):
    """Stake Traits of the governing Attribute. Each adds a die to every round.

    Usage:
      bid <trait>, ...    Bids are open and final.
      bid all    Everything you have ready, loans included.
      bid <trait>, ... = <how>    With a line of story.

    If your side loses, what you bid is away, and comes back one Trait per game hour.

    Example:
      bid Brawler, Old Revolver
    """

    key = "bid"
    help_category = "rocket"

    def move(self) -> Move:
        return Move(self.key, self.left, how=self.right)


class _HelpCommand(MoveCommand):
    help_category = "rocket"

    def move(self) -> Move:
        target, rest = self.both()
        text, _, how = rest.partition("=")
        return Move(self.key, text.strip(), target, how)


class CmdSupport(_HelpCommand):
    """Back one side of someone else's conflict with one Trait.

    Usage:
      support <name> = <trait> [= <how>]    If that side loses, you lose the Trait for a while.

    Example:
      support Bob = Silver Tongue
    """

    key = "support"


class CmdLend(_HelpCommand):
    """Lend Equipment to one side, who may bid it as their own.

    Usage:
      lend <name> = <equipment>, ... [= <how>]    For this conflict only. What they do not bid comes home unharmed.

    Example:
      lend Bob = Old Revolver
    """

    key = "lend"


class CmdOrders(Command):
    """Say what 'fight' bids for you, as does a deadline that passes before you have bid.

    Usage:
      orders    See your standing orders.
      orders all    Everything you can. This is the default.
      orders none    Nothing.
      orders <n>    At most that many Traits.
    """

    key = "orders"
    help_category = "rocket"

    def run(self) -> None:
        self.reply(playing.change_sheet(RULESETS["rocket"], self.who, partial(set_orders, typed=self.text)))
