"""Searching the ledger."""

from commands.base import Command
from game.text import identifier, prose
from world.ledger import ranking, reminders, search_screens, secret_screens, secrets

_SECRETS_SHOWN = 5


class CmdFacts(Command):
    """Search the world's record.

    It finds words in any form, their starts, and a fact's author, place and
    subjects. Locked and contested facts come first.

    Usage:
      facts [words]    The latest facts, or the best matches.
      facts [words] = <id>    Those that come after that one.
      facts/all [words]    Also facts that no longer stand.
      facts/disputed [words]    Facts that another was cited against.
      facts/secret [words]    The secrets that you know.
      facts/check <text>    The facts that a narration would remind you of.

    Example:
      facts vault door
    """

    key = "facts"
    help_category = "facts"

    def run(self) -> None:
        self._list("facts")
        if self.left and not self.right:
            found = secrets.search(self.who, self.left, size=_SECRETS_SHOWN)
            self.show(*secret_screens.beside_results(found, self.left))

    def on_secret(self) -> None:
        before = identifier(self.right, "fact") if self.right else None
        self.show(*secret_screens.listing(secrets.search(self.who, self.left, before), self.left))

    def on_all(self) -> None:
        self._list("facts/all", old=True)

    def on_disputed(self) -> None:
        self._list("facts/disputed", disputed=True)

    def on_check(self) -> None:
        found = reminders.related_for(self.who, prose(self.needed()))
        self.send(reminders.message(found))
        self.show(*search_screens.checked(found))

    def _list(self, verb: str, *, old: bool = False, disputed: bool = False) -> None:
        page = ranking.page(self.left, after=self.right, old=old, disputed=disputed)
        self.show(*search_screens.results(page, f"{verb} {self.left}"))
