"""Staff: settings and the clock."""

from commands.base import STAFF, Command
from game.screen import Grid, Hint, Line, title
from game.text import bare, excerpt
from world.core import audit, settings
from world.staff import tuning


class CmdTune(Command):
    """See and change the game's rates and limits, with no reload.

    Usage:
      tune [prefix]    Settings and their values.
      tune <setting> = <value>    Change one. It applies at once to everything still waiting.
      tune/reset <setting>    Back to its default.
      tune/history [words]    Who changed what, and when.

    Durations read as 90s, 30m, 1h30m, 2 days or 1w. A lock already won keeps its date.

    Example:
      tune rocket.recovery.trait = 30m
      tune clock.speed = 4
    """

    key = "tune"
    locks = STAFF
    help_category = "staff"

    def run(self) -> None:
        if self.has_equals:
            self.reply(tuning.tune(self.who, *self.both()))
            return
        rates = settings.rates()
        found = [each for name, each in settings.declared().items() if name.startswith(bare(self.text))]
        found = found or [settings.find(self.text)]
        if len(found) == 1:
            (one,) = found
            self.show(
                title(one.name),
                Line(one.help),
                Line(one.show(rates[one]), label="Value"),
                Line(one.show(one.default), label="Default"),
                Hint(f"tune {one.name} = <value>", f"Set it to {one.allowed()}."),
            )
            return
        rows = [
            (
                each.name,
                excerpt(each.show(rates[each]), 24) + ("" if rates[each] == each.default else " (tuned)"),
                each.help,
            )
            for each in found
        ]
        self.show(
            title("Settings"),
            Grid(("Setting", "Value", "Meaning"), rows),
            Hint("tune <setting> = <value>", "Change one."),
        )

    def on_reset(self) -> None:
        self.reply(tuning.reset(self.who, self.needed()))

    def on_history(self) -> None:
        self.show(*audit.listing(audit.search(self.text, action="tune")))


class CmdClock(Command):
    """Move the game clock on.

    Usage:
      clock/advance <duration>    Whatever falls due is applied. It cannot be undone.

    Example:
      clock/advance 2 days
    """

    key = "clock"
    locks = STAFF
    help_category = "staff"

    def on_advance(self) -> None:
        tuning.advance_clock(self.who, self.needed())
