"""Reads time zones, dates and times of day as players type them."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from game.names import candidates, choose
from game.refusal import Refusal
from game.text import bare, excerpt

_HOW = "Write a day and a time, like 'Friday 8pm', 'tomorrow 20:00', '9 Jan 19:30' or '2027-01-09 19:30 UTC'."
_IN_EITHER_ORDER = re.compile(r"(?<![0-9-])[0-9]{1,2}[/.-][0-9]{1,2}(?![0-9]* ?[ap]m)")
_HAS_A_TIME = re.compile(r"[0-9]:[0-9]{2}|[0-9] ?[ap]m")
_RELATIVE = {"today": 0, "tonight": 0, "tomorrow": 1}


@cache
def _zones() -> dict[str, str]:
    """Each zone, by its name and by its city. Names such as EST are left out: they have no daylight saving."""
    names = sorted(each for each in available_timezones() if "/" in each and not each.startswith("Etc/"))
    cities = {each.rpartition("/")[2].replace("_", " "): each for each in reversed(names)}
    return {"UTC": "UTC", **cities, **{each: each for each in names}}


def zone(typed: str) -> ZoneInfo:
    is_abbreviation = (
        len(typed) <= 4 and typed.isalpha() and typed.upper() != "UTC" and typed.title() not in _zones()
    )
    typed = typed.replace(" ", "_") if "/" in typed else typed.replace("_", " ")
    if is_abbreviation or not candidates(typed, _zones()):
        raise Refusal(
            f"'{excerpt(typed)}' is no time zone that follows your clocks through the year. Name a large city that "
            "keeps your time, such as London, New York or Sydney, or a zone such as America/Chicago."
        )
    return ZoneInfo(_zones()[choose(typed, _zones(), "time zone")])


def moment(typed: str, now: datetime) -> float:
    """The Unix time of the next moment that some words can mean, in the zone of `now` unless they end in UTC."""
    text = re.sub(r"\bnoon\b", "12:00", bare(typed))
    if text.endswith(" utc"):
        text, now = text.removesuffix(" utc"), now.astimezone(UTC)
    first, _, rest = text.partition(" ")
    if first in _RELATIVE:
        text = f"{now + timedelta(days=_RELATIVE[first]):%Y-%m-%d} {rest}"
    if _IN_EITHER_ORDER.search(text):
        raise Refusal(f"A date in numbers could be read either way round. {_HOW}", field="when")
    today = now.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    tried = [today, today + timedelta(days=1), today.replace(year=today.year + 1, month=1, day=1)]
    readings = [_parse(text, each).replace(tzinfo=now.tzinfo) for each in tried]
    found = next((each for each in readings if each > now), readings[0])
    if found.utcoffset() != found.replace(fold=1).utcoffset():
        raise Refusal(
            f"The clocks change then, so {found:%H:%M} comes twice or not at all. Give it in UTC, or choose another time.",
            field="when",
        )
    return found.timestamp()


def _parse(text: str, default: datetime) -> datetime:
    """Read a date and time, taking what is not said from `default`. A zone's name or an offset is refused."""
    try:
        found = parser.parse(text, default=default)
    except (ValueError, OverflowError):
        found = None
    if found is None or found.tzinfo or not _HAS_A_TIME.search(text):
        raise Refusal(f"'{excerpt(text)}' is not a time that the game can read. {_HOW}", field="when")
    return found
