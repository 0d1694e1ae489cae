"""Reading the ledger of facts."""

from commands import _parsing
from commands.base import Command
from world.ledger import facts, screens


class CmdFact(Command):
    """Read one fact, with its lock and its history.

    Usage:
      fact <id>    Find the number with 'facts'.
      fact/void <id> = <reason>    Staff: strike it from the record.
    """

    key = "fact"
    help_category = "facts"

    def run(self) -> None:
        fact = _parsing.fact(self.text)
        self.send(screens.message(fact))
        self.show(*screens.in_full(fact))

    def on_void(self) -> None:
        self.staff_only()
        number, reason = self.both()
        facts.strike_out(self.who, fact := _parsing.fact(number), _parsing.reason(reason))
        self.show(screens.voided(fact, self.who))
