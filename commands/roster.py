"""The roster."""

from commands import parsing
from commands.base import Command
from game.clock import DAY
from game.names import pick
from game.refusal import Refusal
from game.screen import Grid, Hint, notice, title
from game.text import excerpt, fold
from world.characters import lookup
from world.core import clock, paging
from world.roster import roster, views

_AWAY = 60 * DAY


class CmdRoster(Command):
    """Take on a finished character, who has a sheet and a place in the story, or give one up.

    Usage:
      roster [page]    Who is on offer.
      roster <name>    One of them.
      roster/claim <name> [= <a word for staff>]    They become one of your characters.
      roster/give <name> = <name again>    Give up one of yours. Their mail, notes and scenes are deleted.
      roster/add <name>    Staff: put anyone's character on it, in the same way.
      roster/away [page]    Staff: those whose players have not been seen for 60 days.
    """

    key = "roster"
    help_category = "story"

    def _offered(self, typed: str) -> int:
        if not (offered := list(roster.offered().only("name"))):
            raise Refusal("Nobody is on the roster just now. For a sheet of your own, type 'chargen'.")
        if (taken := lookup.exactly(typed)) and all(each.pk != taken.id for each in offered):
            roster.entry_of(taken)
        return pick(typed, offered, lambda each: each.name, "character on the roster").pk

    def run(self) -> None:
        if self.text and not self.text.isdecimal():
            self.do(views.ShowRosterCharacter(self._offered(self.text)))
        else:
            self.do(views.RosterList(parsing.page_number(self.text)))

    def on_claim(self) -> None:
        self.needed()
        self.do(views.ClaimCharacter(self._offered(self.left), self.right))

    def on_give(self) -> None:
        self.needed()
        other = pick(
            self.left, lookup.characters_of(self.who.account), lambda each: each.name, "character of yours"
        )
        if fold(self.right) != fold(other.name):
            raise Refusal(
                f"That deletes {other.name}'s mail, pages, notes and scenes, and cannot be undone. "
                f"To go ahead, type 'roster/give {other.name} = {other.name}'."
            )
        roster.add(self.who, other)
        self.reply(f"{other.name} is on the roster.")

    def on_add(self) -> None:
        self.staff_only()
        if (other := lookup.exactly(self.needed())) is None:
            raise Refusal(
                f"That cannot be undone, so type a whole name. Nobody is called '{excerpt(self.text, 40)}'."
            )
        roster.add(self.who, other)
        self.reply(f"{other.name} is on the roster.")

    def on_away(self) -> None:
        self.staff_only()
        found, more = paging.one_page(roster.away(_AWAY), parsing.page_number(self.text), "roster/away")
        if not found:
            self.show(notice("No player has been away for 60 days."))
            return
        rows = [(each.name, clock.stamp(each.last_seen or 0)) for each in found]
        add = Hint(
            "roster/add <name>", "Offer one to a new player. Their mail, notes and scenes are deleted."
        )
        self.show(title("Away for 60 days or more"), Grid(("Name", "Last seen"), rows), *more, add)
