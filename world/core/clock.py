"""The clocks: game time for recovery and locks, uptime for waiting on people, and the date for stamps.

Evennia's `gametime` goes backwards after a kill and rescales the past when its factor changes, so the
game keeps its own anchor. While the server runs, all three move by the machine's monotonic clocks. The system's
clock is only compared with them, and followed once it has held to a difference for long enough.
"""

import time
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from game import house, theme
from game.clock import DAY, HOUR, MINUTE, WEEK, Clock, Day, day_of
from game.gmcp import Message
from world.core import machine, settings, storage
from world.core.events import Event, publish
from world.core.transactions import Cached, transaction
from world.models import ClockRow

_DAWN = 9 * HOUR
_HEARTBEAT = 5
_JITTER = 2
_WORTH_TELLING = 5 * MINUTE
_BELIEVED_AT_ONCE = DAY
"""The longest downtime that is accepted at once. A longer one may be a wrong system clock."""
_EARLIEST = 1_735_689_600
"""The start of 2025. A system's clock that is before it has never been set."""


@dataclass(frozen=True)
class Gap:
    """A difference between the system's clock and the game's date."""

    seconds: float
    """How far the system's is ahead. It is negative if that is behind."""
    noticed: float
    """The `elapsed` time at which it was first seen."""
    may_be_downtime: bool = False

    @property
    def is_worth_telling(self) -> bool:
        return abs(self.seconds) >= _WORTH_TELLING

    @property
    def wait(self) -> float:
        """Seconds until the game follows the system's clock. A long leap waits longer, since it makes old things expire."""
        if self.may_be_downtime and self.seconds <= _BELIEVED_AT_ONCE:
            return 0
        return self.noticed + (DAY if self.seconds > WEEK else HOUR) - elapsed()


class GapChanged(Event, frozen=True):
    """The system's clock now differs from the game's date by `gap`. With None, they agree again."""

    gap: Gap | None


class DateSet(Event, frozen=True):
    """The game has taken its date from the system's clock."""

    gap: Gap
    was_downtime: bool
    """Whether the time really passed. If not, whatever ends at a Unix time must move by the gap to keep its length."""


@dataclass
class _Run:
    """This process's offsets from the machine's monotonic clocks to the game's."""

    to_wall: float
    to_uptime: float
    gap: Gap | None = None
    paused_at: float | None = None
    """The uptime at which the game stopped being able to save."""


_run: _Run | None = None


def _load() -> ClockRow:
    now = time.time()
    return ClockRow.objects.first() or ClockRow(
        pk=1, real=now, game=_DAWN, speed=house.SPEED.default, seen=now, struck=_DAWN
    )


_row = Cached(_load)


def _this_run() -> _Run:
    """This process's `_Run`. The first call works it out from the last heartbeat."""
    global _run
    if _run is None:
        row, start = _row(), time.time()
        if not 0 <= start - row.seen <= _BELIEVED_AT_ONCE:
            start = row.seen + _HEARTBEAT  # the latest that the last run can have shown
        _run = _Run(start - elapsed(), row.seen - row.downtime - machine.awake())
        if abs(ahead := time.time() - start) > _JITTER:
            _run.gap = Gap(ahead, elapsed(), may_be_downtime=ahead > 0)
    return _run


def elapsed() -> float:
    """Seconds from some fixed moment. It is for waits that are kept in memory, and means nothing after a restart."""
    return machine.elapsed()


def wall() -> float:
    """Unix time, as the game believes it. It jumps only with a `DateSet`."""
    return _this_run().to_wall + elapsed()


def now() -> float:
    """Game time, which runs on while the server is down."""
    row = _row()
    return Clock(row.real, row.game, row.speed).at(wall())


def today() -> Day:
    """The game's date."""
    return day_of(now())


def uptime() -> float:
    """Real time in which players could move: not while the server was down, suspended or unable to save.

    Deadlines use it, so all of those extend them.
    """
    run = _this_run()
    return run.to_uptime + machine.awake() if run.paused_at is None else run.paused_at


def _pause() -> None:
    if _run:
        _run.paused_at = uptime()


storage.when_saving_stops(_pause)


def unpause() -> None:
    """Let uptime go on from where it stood when the game stopped being able to save."""
    run = _this_run()
    run.to_uptime, run.paused_at = uptime() - machine.awake(), None


class ClockState(Message, frozen=True, omit_defaults=True):
    topic = "clock"

    now: float
    speed: float
    first_day: str | None = None
    """The date at whose midnight `now` was 0, as in 1926-04-13, in a game with a calendar."""


def message() -> ClockState:
    return ClockState(now(), _row().speed, settings.rates()[theme.CALENDAR] or None)


def stamp(moment: float) -> str:
    """Format a Unix time for people, in the reader's time zone. See `time_zones`."""
    return datetime.fromtimestamp(moment, timezone.get_current_timezone()).strftime("%Y-%m-%d %H:%M %Z")


def resume() -> None:
    """Count the time since the last heartbeat as downtime. Call it when the server starts."""
    global _run
    _run = None
    _save()
    if found := gap():
        publish(GapChanged(found))


def gap() -> Gap | None:
    """How the system's clock differs from the game's date, if by enough to matter to staff."""
    found = _this_run().gap
    return found if found and found.is_worth_telling else None


def compare_with_system() -> None:
    """Notice that the system's clock has jumped or come back, and follow it once it has held for long enough."""
    run, ahead, told = _this_run(), time.time() - wall(), gap()
    if abs(ahead - (run.gap.seconds if run.gap else 0)) > _JITTER:
        is_still_down = bool(run.gap and run.gap.may_be_downtime and ahead > 0)
        run.gap = Gap(ahead, elapsed(), is_still_down) if abs(ahead) > _JITTER else None
        if told or gap():
            publish(GapChanged(gap()))
    if run.gap and run.gap.wait <= 0 and time.time() > _EARLIEST:
        follow_system(run.gap, was_downtime=run.gap.may_be_downtime and run.gap.seconds <= WEEK)


def follow_system(found: Gap, *, was_downtime: bool) -> None:
    """Set the game's date to the system's. Uptime does not move, and game time moves only if `was_downtime`.

    Do not call it inside a transaction, whose rollback would not move the date back.
    """
    run = _this_run()
    before = run.to_wall, run.gap
    try:
        with transaction():
            run.to_wall, run.gap = run.to_wall + found.seconds, None
            _save(real=_row().real + (0 if was_downtime else found.seconds))
            publish(DateSet(found, was_downtime))
    except BaseException:
        run.to_wall, run.gap = before
        raise


def heartbeat(*, force: bool = False) -> None:
    """Note that the server is up. After a kill, the time since the last note counts as downtime."""
    if force or wall() - _row().seen >= _HEARTBEAT:
        _save()


def check_writable() -> None:
    """Raises if the database would refuse a write. Evennia changes an object in memory before it finds that out."""
    _save()


def new_hours() -> range:
    """The game hours that have begun since the last `mark_struck`, numbered from the first day's midnight."""
    return range(int(_row().struck // HOUR) + 1, int(now() // HOUR) + 1)


def mark_struck(hour: int) -> None:
    _save(struck=hour * HOUR)


def set_speed(speed: float) -> None:
    _save(game=now(), real=wall(), speed=speed)


def advance(seconds: float) -> None:
    _save(game=now() + seconds, real=wall())


@transaction()
def _save(**fields: float) -> None:
    row, seen = _row(), wall()
    _row.changed()
    for name, value in (fields | {"seen": seen, "downtime": seen - uptime()}).items():
        setattr(row, name, value)
    row.save()
    _row.changed()
