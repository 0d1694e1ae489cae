"""Game time, and durations as people write them."""

import calendar
import re

from msgspec import Struct

from game import wording
from game.refusal import Refusal
from game.text import bare, count, excerpt

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY

_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
"""The calendar repeats itself after so long, so no date takes long to find."""
_UNITS = {
    word: seconds
    for words, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", MINUTE),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk wks week weeks", WEEK),
        ("mo month months", 30 * DAY),
        ("y year years", YEAR),
    )
    for word in words.split()
}
_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) ?([a-z]+),? ?(?:and )?")


class Clock(Struct, frozen=True):
    """An anchor: at the real moment `real`, game time was `game`, running at `speed`."""

    real: float
    game: float
    speed: float

    def at(self, real: float) -> float:
        return self.game + max(0.0, real - self.real) * self.speed


class Day(Struct, frozen=True):
    """A day of game time. With no calendar, `day` counts from the game's first, which is a Monday."""

    weekday: int
    """0 is Monday."""
    day: int
    month: int | None = None
    year: int | None = None

    def __str__(self) -> str:
        if self.month is None:
            return f"day {self.day}"
        return f"{calendar.day_name[self.weekday]} {self.day} {calendar.month_name[self.month]} {self.year}"


def day_of(game: float) -> Day:
    days = int(game // DAY)
    if (first := wording.current().first_day) is None:
        return Day(days % 7, days + 1)
    year, month, day = first
    weekday = (calendar.weekday(*first) + days) % 7
    cycles, left = divmod(day - 1 + days, _CYCLE_DAYS)
    year += cycles * _CYCLE_YEARS
    while left >= (length := calendar.monthrange(year, month)[1]):
        left, year, month = left - length, year + month // 12, month % 12 + 1
    return Day(weekday, left + 1, month, year)


def parse_duration(typed: str) -> int:
    """Whole seconds, from the likes of 90s, 1h30m or 2 days."""
    text = bare(typed)
    if text == "0":
        return 0
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text) or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(f"'{excerpt(typed)}' is not a duration. Write one like 90s, 30m, 1h30m, 2 days or 1w.")
    return round(sum(float(amount) * _UNITS[unit] for amount, unit in parts))


def exactly(seconds: float) -> str:
    """A duration in words, down to the second."""
    left, words = max(0, round(seconds)), []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        amount, left = divmod(left, size)
        if amount:
            words.append(count(amount, unit).replace(",", ""))
    return " ".join(words) or "0 seconds"


def roughly(seconds: float) -> str:
    """A duration in words, rounded to its two largest units."""
    step = HOUR if seconds >= DAY else MINUTE if seconds >= 5 * MINUTE else 1
    return exactly(round(seconds / step) * step)


def hour_of(game: float) -> int:
    return int(game % DAY // HOUR)


def date(game: float) -> str:
    return f"{day_of(game)}, {hour_of(game):02}:{int(game % HOUR // MINUTE):02}"


def when(game: float, now: float) -> str:
    """A game time to come, as a wait and as a date."""
    return f"in {roughly(game - now)} ({date(game)})"
