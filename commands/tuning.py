"""Staff: settings and the clock."""

from commands import parsing
from commands.base import STAFF, Command
from game.clock import parse_duration
from game.names import choose
from game.presets import PRESETS
from game.screen import Grid, Line, notice, title
from game.text import bare
from world.core import audit, settings
from world.staff import screens, trouble, tuning


class CmdTune(Command):
    """See and change the game's rates and limits, with no reload.

    Usage:
      tune [prefix]    Settings and their values.
      tune <setting> = <value>    Change one. It applies at once to everything still waiting.
      tune/reset <setting>    Back to its default.
      tune/preset [name]    Several at once: weekly, original or default. With no name, what each would change.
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
            name, typed = self.both()
            setting = settings.find(name)
            self.show(
                screens.setting_changed(setting, tuning.set_value(self.who, setting, setting.parse(typed)))
            )
        else:
            start = bare(self.text)
            found = [each for name, each in settings.declared().items() if name.startswith(start)]
            self.show(*screens.setting_list(found or [settings.find(self.text)]))

    def on_reset(self) -> None:
        setting = settings.find(self.needed())
        self.show(screens.setting_changed(setting, tuning.set_value(self.who, setting, setting.default)))

    def on_preset(self) -> None:
        if not self.text:
            rows = [
                (name, about, "; ".join(tuning.preset_changes(name)) or "nothing")
                for name, (about, _) in PRESETS.items()
            ]
            self.show(title("Presets"), Grid(("Preset", "For", "It would change"), rows))
            return
        changes = tuning.apply_preset(self.who, name := choose(self.text, PRESETS, "preset"))
        said = (
            f"The preset {name} is applied." if changes else f"The settings are as {name} has them already."
        )
        self.show(notice(said), *(Line(each, "item") for each in changes))

    def on_history(self) -> None:
        words, page = parsing.words_and_page(self.text)
        self.show(*screens.audit_log(audit.search(words, action="tune"), page, f"tune/history {words}"))


class CmdClock(Command):
    """Move the game clock on, or settle a doubt about the date.

    Usage:
      clock/advance <duration>    Whatever falls due is applied. It cannot be undone.
      clock/accept                Take the system's clock as right, when the game has said that it doubts it.

    Example:
      clock/advance 2 days
    """

    key = "clock"
    locks = STAFF
    help_category = "staff"

    favoured = ("advance",)

    def on_accept(self) -> None:
        trouble.accept_date(self.who)

    def on_advance(self) -> None:
        tuning.advance(self.who, parse_duration(self.needed()))
