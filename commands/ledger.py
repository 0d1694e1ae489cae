"""Reading the ledger of facts."""

from commands.base import Command
from game.text import identifier
from world.ledger import facts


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
        self.show(*facts.listing(facts.search(self.left, before=self._before()), f"facts {self.left}"))

    def on_all(self) -> None:
        self.show(
            *facts.listing(facts.search(self.left, before=self._before(), old=True), f"facts/all {self.left}")
        )

    def on_disputed(self) -> None:
        found = facts.search(self.left, before=self._before()).exclude(disputes=None)
        self.show(*facts.listing(found, f"facts/disputed {self.left}"))

    def _before(self) -> int | None:
        return identifier(self.right, "fact") if self.right else None


class CmdFact(Command):
    """Read one fact, with its lock and its history.

    Usage:
      fact <id>    Find the number with 'facts'.
      fact/void <id> = <reason>    Staff: strike it from the record.
    """

    key = "fact"
    help_category = "facts"

    def run(self) -> None:
        self.show(*facts.show(self.who, self.text))

    def on_void(self) -> None:
        self.staff_only()
        self.reply(facts.void(self.who, *self.both()))
