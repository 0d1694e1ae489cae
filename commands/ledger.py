"""Reading the ledger of facts."""

from commands import _parsing
from commands.base import Command
from world.ledger import facts, index, screens


class CmdFacts(Command):
    """Search the world's record.

    Usage:
      facts [words]    The latest facts, or those with words that start like these.
      facts [words] = <id>    Those older than that one.
      facts/all [words]    Also facts that have been changed or voided.
      facts/disputed    Facts that a locked fact was cited against.

    Example:
      facts vault door
    """

    key = "facts"
    help_category = "facts"

    def run(self) -> None:
        self.show(*screens.listing(index.search(self.left, before=self._before()), f"facts {self.left}"))

    def on_all(self) -> None:
        found = index.search(self.left, before=self._before(), old=True)
        self.show(*screens.listing(found, f"facts/all {self.left}"))

    def on_disputed(self) -> None:
        found = index.search(self.left, before=self._before()).exclude(disputes=None)
        self.show(*screens.listing(found, f"facts/disputed {self.left}"))

    def _before(self) -> int | None:
        return _parsing.optional_number(self.right, "fact")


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
