"""Reads dates and times of day as players type them. Every word is used, or the whole is refused."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from game.refusal import Refusal
from game.text import bare, excerpt

_HOW = "Write a day and a time, like 'Friday 8pm', 'tomorrow 20:00', '9 Jan 19:30' or '2027-01-09 19:30 UTC'."
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december"
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_PARTS_OF_DAY = {
    "morning": range(12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": range(18, 24),
}
_LONGEST = 100
_FOUR_YEARS = 1461
"""The most days that can pass before a date comes round."""


def _numbered(names: list[str]) -> dict[str, int]:
    """Each name's place in a list, by every start of it that has three letters or more."""
    return {name[:size]: place for place, name in enumerate(names) for size in range(3, len(name) + 1)}


_WEEKDAY_OF = _numbered(list(_WEEKDAYS)) | {"weds": 2}
_MONTH_OF = {name: place + 1 for name, place in _numbered(_MONTHS.split()).items()}
_MONTH = f"(?P<month>{'|'.join(_MONTH_OF)})\\.?"
_DAY = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = "(?:[ ,-]+(?P<year>[0-9]{4}))?"


def _refusal(why: str) -> Refusal:
    return Refusal(why, field="when")


class _Words:
    """What was typed, from which each part is taken out as it is understood."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        text = re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m", bare(typed[: _LONGEST + 1]))
        text = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12:00pm", text)
        self.left = re.sub(r"(?<=[0-9])z$", " utc", re.sub(r"(?<=[0-9])t(?=[0-9])", " ", text))

    def take(self, *patterns: str) -> dict[str, str]:
        """Take out the first whole words that fit one of some patterns, and return that pattern's named groups."""
        for pattern in patterns:
            if found := re.search(rf"(?<![^ ,@(])(?:{pattern})(?![^ ,)])", self.left):
                self.left = f"{self.left[: found.start()]} ; {self.left[found.end() :]}"
                return {name: value for name, value in found.groupdict().items() if value}
        return {}

    def unreadable(self, why: str = "") -> Refusal:
        return _refusal(f"'{excerpt(self.typed)}' is not a time that the game can read{why}. {_HOW}")

    def check_all_taken(self) -> None:
        rest = re.sub(r"\b(?:at|on|the)\b|[,;@()]|(?<!\S)-(?!\S)", " ", self.left).split()
        if any(re.fullmatch(r"[0-9]{1,2}[/.-][0-9]{1,2}([/.-][0-9]*)?", each) for each in rest):
            raise _refusal(f"A date in numbers could be read either way round. {_HOW}")
        if rest:
            raise self.unreadable(f", because of '{excerpt(' '.join(rest), 30)}'")


def moment(typed: str, now: datetime) -> float:
    """The Unix time of the next moment that some words can mean, in the zone of `now` unless they say UTC."""
    words = _Words(typed)
    if len(typed) > _LONGEST:
        raise words.unreadable()
    if words.take("(?P<zone>utc)"):
        now = now.astimezone(UTC)
    clock = words.take(
        r"(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?)? ?(?P<half>[ap]m)",
        r"(?P<hour>[0-9]{1,2})[:h](?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?",
        r"(?P<hour>[0-9]{1,2})(?:h| (?P<of_twelve>o'?clock))",
        r"(?P<hour>[0-9]{1,2})\.(?P<minute>00|1[3-9]|[2-5][0-9])",  # those minutes cannot be a month
    )
    day = words.take(
        "(?P<year>[0-9]{4})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})",
        f"{_DAY}(?: of |[ -]?){_MONTH}{_YEAR}",
        f"{_MONTH} ?(?:the )?{_DAY}{_YEAR}",
        "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)",
    )
    day |= words.take(rf"(?:this |(?P<next>next ))?(?P<weekday>{'|'.join(_WEEKDAY_OF)})\.?")
    day |= words.take(f"(?P<relative>{'|'.join(_DAYS_AHEAD)})")
    within = words.take(f"(?:in the |(?P<this>this ))?(?P<part>{'|'.join(_PARTS_OF_DAY)})")
    part = within.get("part", "")
    if "this" in within and day.setdefault("relative", "today") == "tomorrow":
        raise _refusal(f"'This {part}' and 'tomorrow' disagree. Give one or the other.")
    if day.get("relative") == "tonight":
        part = part or "night"
    if part and not clock:
        clock = words.take("(?P<hour>[0-9]{1,2})")
    if words.take("(?P<word>midnight)"):
        raise _refusal("Midnight could be at the start of that day or at its end. Write 00:00 or 23:59.")
    own_names = {re.escape(str((now + timedelta(days)).tzname()).lower()) for days in (0, 90, 180, 270)}
    zone = words.take(f"(?P<zone>{'|'.join(own_names)})").get("zone")
    words.check_all_taken()
    if not clock:
        raise words.unreadable(", because it has no time of day")
    try:
        found = _next(day, _time_of_day(clock, part), now)
    except (ValueError, OverflowError):
        raise words.unreadable(", because no such day or hour exists") from None
    _check(found, day, zone, now)
    return found.timestamp()


def _time_of_day(clock: dict[str, str], part: str) -> time:
    hour, half = int(clock["hour"]), clock.get("half")
    if "of_twelve" in clock and not part:
        raise _refusal(f"It is unclear whether that is in the morning. {_HOW}")
    if half and not 1 <= hour <= 12:
        if (half == "pm") != (hour > 12):
            raise _refusal(f"The hour {hour} and '{half}' disagree. {_HOW}")
    elif half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    elif part and part != "morning" and hour < 12:
        hour += 12
    found = time(hour, int(clock.get("minute", 0)), int(clock.get("second", 0)))
    if part and hour not in _PARTS_OF_DAY[part]:
        raise _refusal(
            f"It is unclear which hour is meant by {clock['hour']}{half or ''} and '{part}'. {_HOW}"
        )
    return found


def _next(day: dict[str, str], at: time, now: datetime) -> datetime:
    """The first moment after now that fits. Words that can mean only one day give that day, even if it is past."""
    month = _MONTH_OF.get(day.get("month", "")) or int(day.get("month", 0))
    if "year" in day:
        return datetime.combine(date(int(day["year"]), month, int(day["day"])), at, now.tzinfo)
    if "relative" in day and "day" not in day:
        return datetime.combine(now.date() + timedelta(_DAYS_AHEAD[day["relative"]]), at, now.tzinfo)
    for each in _days_that_fit(day, month, now.date()):
        if (found := datetime.combine(each, at, now.tzinfo)) > now:
            return found
    raise ValueError


def _days_that_fit(day: dict[str, str], month: int, today: date) -> Iterator[date]:
    """The coming days that have the date, or else the weekday. "Next Friday" is never today."""
    days = (today + timedelta(ahead) for ahead in range(1 if "next" in day else 0, _FOUR_YEARS + 1))
    if "day" in day:
        return (each for each in days if each.day == int(day["day"]) and month in (0, each.month))
    if "weekday" in day:
        return (each for each in days if each.weekday() == _WEEKDAY_OF[day["weekday"]])
    return days


def _check(found: datetime, day: dict[str, str], zone: str | None, now: datetime) -> None:
    """Refuse a moment with which one of the words disagrees, or which the clocks skip or repeat."""
    if abs(found.year - now.year) > 100:
        raise _refusal(f"The year {found.year} is too far off. {_HOW}")
    named = f"{found.day} {found:%B %Y}"
    if "weekday" in day and _WEEKDAY_OF[day["weekday"]] != found.weekday():
        weekday = _WEEKDAYS[_WEEKDAY_OF[day["weekday"]]].title()
        raise _refusal(
            f"Those words disagree: {named} is a {found:%A}, not a {weekday}. Give one or the other."
        )
    if "relative" in day and (found.date() - now.date()).days != _DAYS_AHEAD[day["relative"]]:
        raise _refusal(f"Those words disagree: {named} is not {day['relative']}. Give one or the other.")
    if found.utcoffset() != found.replace(fold=1).utcoffset():
        raise _refusal(
            f"The clocks change then, so {found:%H:%M} comes twice or not at all. Give it in UTC, or choose another time."
        )
    if zone and zone != str(found.tzname()).lower():
        raise _refusal(f"On {named} your clocks are on {found.tzname()}, not {zone.upper()}. Leave that out.")
