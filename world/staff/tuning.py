"""Staff change settings and move the clock, in play."""

from game import house
from game.clock import YEAR, date, exactly
from game.conflict import Person
from game.refusal import Refusal
from game.registry import RULESETS
from game.settings import Setting
from world.characters import sheets
from world.core import audit, clock, settings, ticker
from world.core.events import publish
from world.core.transactions import log_errors, saving
from world.models import SheetRow, Tuned
from world.staff.events import ClockAdvanced, SettingChanged
from world.stage import sessions

_LONGEST_ADVANCE = 10 * YEAR


def set_value[T](who: Person, setting: Setting[T], value: T) -> T:
    """Change a setting, for everything that is still waiting too. Returns the value that it had."""
    old = settings.rates()[setting]
    if value == old:
        return old
    ticker.tick()
    _recover_all_that_is_due()
    with saving():
        store(who, setting, value)
        publish(SettingChanged(setting.name))
    return old


@saving()
def store[T](who: Person | str, setting: Setting[T], value: T) -> None:
    """Write a setting's value, and tell nobody. It needs no running game."""
    old = settings.rates()[setting]
    if value == setting.default:
        Tuned.objects.filter(name=setting.name).delete()
    else:
        Tuned(setting.name, value).save()
    settings.rates.changed()
    audit.record(who, "tune", setting.name, f"from {setting.show(old)} to {setting.show(value)}")
    if setting.name == house.SPEED.name:
        clock.set_speed(settings.rates()[house.SPEED])
    # An absence stores its start and the name of its rate, so the ticker need only look again.
    SheetRow.objects.exclude(due=None).update(due=clock.now())


def _recover_all_that_is_due() -> None:
    """What fell due at the old rate must stay recovered, and a tick does only one batch of it."""
    due = SheetRow.objects.filter(due__lte=clock.now(), ruleset__in=RULESETS)
    for key in list(due.values_list("pk", flat=True)):
        with log_errors(f"SheetRow {key}"):
            sheets.recover(key)


def share_limits() -> None:
    """Tell the Portal how many commands a second to let through, and what to tell listing sites."""
    sessions.share_listing(settings.listing())
    sessions.limit_commands(settings.rates()[settings.COMMANDS])


@saving()
def advance(who: Person, seconds: int) -> None:
    """Move the game clock forward."""
    if not 0 < seconds <= _LONGEST_ADVANCE:
        raise Refusal("The clock can move forward by 1 second to 10 years at a time.")
    clock.advance(seconds)
    audit.record(who, "clock", "advance", f"by {exactly(seconds)}, to {date(clock.now())}")
    publish(ClockAdvanced(seconds))
