"""Searching the ledger."""

from commands import _parsing
from commands.base import Command
from world.ledger import index, reminders, screens, search_screens


class CmdFacts(Command):
    """Search the world's record.

    Usage:
      facts [words]    The latest facts, or those with words that start like these.
      facts [words] = <id>    Those older than that one.
      facts/all [words]    Also facts that have been changed or voided.
      facts/check <text>    The standing facts that a narration would touch.
      facts/disputed    Facts that a locked fact was cited against.

    Example:
      facts vault door
    """

    key = "facts"
    help_category = "facts"

    def run(self) -> None:
        self.show(
            *search_screens.listing(index.search(self.left, before=self._before()), f"facts {self.left}")
        )

    def on_all(self) -> None:
        found = index.search(self.left, before=self._before(), old=True)
        self.show(*search_screens.listing(found, f"facts/all {self.left}"))

    def on_disputed(self) -> None:
        found = index.search(self.left, before=self._before()).exclude(disputes=None)
        self.show(*search_screens.listing(found, f"facts/disputed {self.left}"))

    def on_check(self) -> None:
        found = reminders.related(self.text)
        self.send(reminders.message(found))
        self.show(screens.grid(found))

    def _before(self) -> int | None:
        return _parsing.optional_number(self.right, "fact")
