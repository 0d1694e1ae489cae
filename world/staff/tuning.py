"""Staff change settings and move the clock, in play."""

from typing import Any

from game import house
from game.clock import YEAR, date, exactly, parse_duration
from game.conflict import Person
from game.refusal import Refusal
from game.screen import notice
from game.settings import Setting
from game.text import excerpt
from world import ticker
from world.core import audit, clock, settings
from world.core.transactions import on_commit, saving
from world.models import SheetRow, Tuned
from world.stage import notify, sessions

_LONGEST_ADVANCE = 10 * YEAR


def tune(who: Person, name: str, typed: str) -> str:
    setting = settings.find(name)
    return _change(who, setting, setting.parse(typed))


def reset(who: Person, name: str) -> str:
    setting = settings.find(name)
    return _change(who, setting, setting.default)


def _change(who: Person, setting: Setting[Any], value: Any) -> str:
    old = settings.rates()[setting]
    if value == old:
        return f"{setting.name} is {setting.show(old)} already."
    ticker.tick()  # what fell due at the old rate stays due
    with saving():
        if value == setting.default:
            Tuned.objects.filter(name=setting.name).delete()
        else:
            Tuned(setting.name, value).save()
        settings.rates.changed()
        audit.record(who, "tune", setting.name, f"from {setting.show(old)} to {setting.show(value)}")
        if setting is house.SPEED:
            clock.set_speed(value)
            _announce_clock()
        # An absence stores its start and the name of its rate, so the ticker need only look again.
        SheetRow.objects.exclude(due=None).update(due=clock.now())
        on_commit(share_limits)
        on_commit(ticker.tick)
    return f"{setting.name} was {excerpt(setting.show(old))}, and is now {excerpt(setting.show(value))}."


def share_limits() -> None:
    sessions.limit_commands(settings.rates()[settings.COMMANDS])


@saving()
def advance_clock(who: Person, typed: str) -> None:
    seconds = parse_duration(typed)
    if not 0 < seconds <= _LONGEST_ADVANCE:
        raise Refusal("The clock can move forward by 1 second to 10 years at a time.")
    clock.advance(seconds)
    audit.record(who, "clock", "advance", f"by {exactly(seconds)}, to {date(clock.now())}")
    notify.tell(
        sessions.online_ids(), notice(f"The clock moves on {exactly(seconds)}, to {date(clock.now())}.")
    )
    _announce_clock()
    on_commit(ticker.tick)


def _announce_clock() -> None:
    notify.push(sessions.online_ids(), "clock", clock.state())
