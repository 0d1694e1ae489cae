"""Staff change settings and move the clock, in play."""

from typing import Any

from game import house
from game.clock import YEAR, date, exactly
from game.conflict import Person
from game.plots import settings as plot_settings
from game.presets import PRESETS
from game.refusal import Refusal
from game.registry import RULESETS
from game.settings import Setting
from world.characters import sheets
from world.core import audit, clock, settings, ticker
from world.core.app import app
from world.core.events import publish
from world.core.transactions import log_errors, transaction
from world.models import SheetRow, Tuned
from world.plots import schedule, titles
from world.staff.events import ClockAdvanced, SettingChanged
from world.stage import sessions

_LONGEST_ADVANCE = 10 * YEAR
_PATIENCE = 0.03
"""Seconds for which a change of rate may keep everyone waiting, to recover what fell due at the old one."""
_FEW = 10
"""With no more sheets than this left, they are recovered however long it takes."""


def set_value[T](who: Person, setting: Setting[T], value: T) -> T:
    """Change a setting. A new rate also applies to recoveries that have begun. Returns the value that it had."""
    old = settings.rates()[setting]
    if value == old:
        return old
    if may_be_a_rate(setting):
        ticker.tick()
        _recover_all_that_is_due()
    with transaction():
        store(who, setting, value)
        publish(SettingChanged(setting.name))
    return old


@transaction()
def store[T](who: Person | str, setting: Setting[T], value: T) -> None:
    """Write a setting's value, and tell nobody. It needs no running game."""
    audit.record(who, "tune", setting.name, _change(setting, value))
    _write(setting, value)


def _change[T](setting: Setting[T], value: T) -> str:
    return f"from {setting.show(settings.rates()[setting])} to {setting.show(value)}"


def _write[T](setting: Setting[T], value: T) -> None:
    if value == setting.default:
        Tuned.objects.filter(name=setting.name).delete()
    else:
        Tuned(setting.name, value).save()
    settings.rates.changed()
    if setting.name == house.SPEED.name:
        clock.set_speed(settings.rates()[house.SPEED])
    if may_be_a_rate(setting):
        # An absence stores its start and the name of its rate, so the ticker need only look again.
        SheetRow.objects.exclude(due=None).update(due=clock.now())
    if setting in plot_settings.SETTINGS:
        schedule.review_all()
    if setting == plot_settings.PRIZES:
        titles.current().update(is_due=True)


def _preset_values(name: str) -> dict[Setting[Any], Any]:
    """The settings that a preset would change, with their new values."""
    values = {}
    for key, typed in PRESETS[name][1].items():
        setting = settings.find(key)
        if (value := setting.parse(typed) if typed else setting.default) != settings.rates()[setting]:
            values[setting] = value
    return values


def preset_changes(name: str) -> list[str]:
    return [f"{setting.name} {_change(setting, value)}" for setting, value in _preset_values(name).items()]


def apply_preset(who: Person, name: str) -> list[str]:
    """Change all of a preset's settings, as one entry in the audit log. Returns each change, in words."""
    if not (changes := preset_changes(name)):
        return []
    ticker.tick()
    _recover_all_that_is_due()
    with transaction():
        audit.record(who, "tune", f"preset {name}", "; ".join(changes))
        for setting, value in _preset_values(name).items():
            _write(setting, value)
            publish(SettingChanged(setting.name))
    return changes


def may_be_a_rate(setting: Setting[Any]) -> bool:
    """Whether a setting could change when something on a sheet is due. Any of a plugin's could."""
    is_a_rulesets = any(setting in rules.settings for rules in RULESETS.values())
    return is_a_rulesets or setting in (house.REST, house.RECOVERY, *app.settings)


def _recover_all_that_is_due() -> None:
    """Recover every sheet that is due at the old rate. Refuse if that would keep players waiting too long."""
    due = SheetRow.objects.filter(due__lte=clock.now(), ruleset__in=RULESETS)
    keys, give_up = list(due.values_list("pk", flat=True)), clock.elapsed() + _PATIENCE
    while keys:
        if len(keys) > _FEW and clock.elapsed() > give_up:
            raise Refusal(
                f"{len(keys):,} sheets are still recovering at the present rates, so nothing was changed. "
                "Try again in a few seconds."
            )
        with log_errors(f"SheetRow {keys[-1]}"):
            sheets.recover(keys.pop())


def share_limits() -> None:
    """Tell the Portal how many commands a second to let through, and what to tell listing sites."""
    sessions.share_listing(settings.listing())
    sessions.limit_commands(settings.rates()[settings.COMMANDS])


@transaction()
def advance(who: Person, seconds: int) -> None:
    """Move the game clock forward."""
    if not 0 < seconds <= _LONGEST_ADVANCE:
        raise Refusal("The clock can move forward by 1 second to 10 years at a time.")
    clock.advance(seconds)
    audit.record(who, "clock", "advance", f"by {exactly(seconds)}, to {date(clock.now())}")
    publish(ClockAdvanced(seconds))
