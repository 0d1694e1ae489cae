"""The two clocks: game time for recovery and locks, and real time for waiting on people.

Evennia's `gametime` goes backwards after a kill and rescales the past when its factor changes, so the
game keeps its own anchor.
"""

import time
from datetime import datetime

from django.utils import timezone

from game import house, theme
from game.clock import HOUR, Clock, Day, day_of
from game.gmcp import Message
from world.core import settings
from world.core.transactions import Cached, saving
from world.models import ClockRow

_DAWN = 9 * HOUR
_HEARTBEAT = 5
_latest = 0.0


def _load() -> ClockRow:
    now = time.time()
    return ClockRow.objects.first() or ClockRow(
        pk=1, real=now, game=_DAWN, speed=house.SPEED.default, seen=now, struck=_DAWN
    )


_row = Cached(_load)


def wall() -> float:
    """Unix time. It waits, rather than going back, when the system's clock is set back."""
    global _latest
    _latest = max(_latest, _row().seen, time.time())
    return _latest


def now() -> float:
    """Game time, which runs on while the server is down."""
    row = _row()
    return Clock(row.real, row.game, row.speed).at(wall())


def today() -> Day:
    """The game's date."""
    return day_of(now())


def uptime() -> float:
    """Real time, not counting any while the server was down. Deadlines use it, so downtime extends them."""
    return wall() - _row().downtime


class ClockState(Message, frozen=True, omit_defaults=True):
    topic = "clock"

    now: float
    speed: float
    first_day: str | None = None
    """The date at whose midnight `now` was 0, as in 1926-04-13, in a game with a calendar."""


def message() -> ClockState:
    return ClockState(now(), _row().speed, settings.rates()[theme.CALENDAR] or None)


def stamp(moment: float) -> str:
    """Format a Unix time for people, in the reader's time zone. See `zones`."""
    return datetime.fromtimestamp(moment, timezone.get_current_timezone()).strftime("%Y-%m-%d %H:%M %Z")


def resume() -> None:
    """Count the time since the last heartbeat as downtime. Call it when the server starts."""
    row = _row()
    _save(downtime=row.downtime + wall() - row.seen)


def heartbeat(*, force: bool = False) -> None:
    """Note that the server is up. After a kill, the time since the last note counts as downtime."""
    if force or wall() - _row().seen >= _HEARTBEAT:
        _save()


def check_writable() -> None:
    """Raises if the database would refuse a write. Evennia changes an object in memory before it finds that out."""
    _save()


def take_new_hours() -> range:
    """Mark the game hours that have begun since the last call as dealt with, and return them.

    They are counted from the first day's midnight.
    """
    hours = range(int(_row().struck // HOUR) + 1, int(now() // HOUR) + 1)
    if hours:
        _save(struck=hours[-1] * HOUR)
    return hours


def set_speed(speed: float) -> None:
    _save(game=now(), real=wall(), speed=speed)


def advance(seconds: float) -> None:
    _save(game=now() + seconds, real=wall())


@saving()
def _save(**fields: float) -> None:
    row = _row()
    _row.changed()
    for name, value in (fields | {"seen": wall()}).items():
        setattr(row, name, value)
    row.save()
    _row.changed()
