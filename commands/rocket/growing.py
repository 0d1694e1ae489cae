"""Changing a sheet that is in play."""

from functools import partial

from django.core.paginator import Paginator

from commands import parsing
from commands.base import Command
from game.clock import date, when
from game.registry import RULESETS
from game.rocket import retraining
from game.screen import Grid, Hint, title
from world.characters import seats, sheet_texts, sheets
from world.core.transactions import transaction

_HISTORY_SHOWN = 20


class CmdRetrain(Command):
    """Replace one ready Trait, or move it to another Attribute, once a game week.

    Usage:
      retrain    When you next can, and what you have retrained.
      retrain <trait> = <new trait>    Add (gear), (data) or (connections) for Equipment.
      retrain <trait> = <attribute>    Move it.

    The limits of a new sheet still hold, and you must be in no conflict.

    Example:
      retrain Climber = Old Rope (gear)
    """

    key = "retrain"
    help_category = "rocket"

    def run(self) -> None:
        rules = RULESETS["rocket"]
        if not self.left:
            self._show_history()
            return
        name, new = self.both()
        seats.check_free(self.who, rules=rules)
        with transaction():
            sheet_texts.TEXT.admit(self.who, new)
            self.reply(self.caller.sheets.apply(rules, partial(retraining.retrain, name=name, new=new)))

    def _show_history(self) -> None:
        if (view := self.caller.sheets.view(RULESETS["rocket"])) is None:
            raise sheets.need_sheet(RULESETS["rocket"])
        page = Paginator(view.sheet.retrained[::-1], _HISTORY_SHOWN).get_page(parsing.page_number(self.right))
        if page:
            self.show(
                title("Retrained"), Grid(("When", "What"), [(date(each.at), each.text) for each in page])
            )
        if page.has_next():
            self.show(Hint(f"retrain = {page.number + 1}", "See earlier ones."))
        due, now = retraining.next_time(view.related, view.sheet), view.related.now
        self.show(
            Hint(
                "retrain <trait> = <new trait or attribute>",
                f"You can {when(due, now) if due > now else 'now'}.",
            )
        )
