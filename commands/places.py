"""Finds the time zone of a city, region or country.

The table is made by tests/make_places.py from GeoNames (geonames.org), whose data is licensed under CC BY 4.0.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from game.refusal import Refusal
from game.text import excerpt, fold, listed, squeeze
from world.core import clock

TABLE = Path(__file__).with_name("places.tsv.gz")
_CLEAR_LEAD = 0.93
"""The share of the people in places of that name who must keep one time, for it to be chosen without asking."""
_MOST_OFFERED = 6
_LONGEST_NAME = 80


class _Place(NamedTuple):
    label: str
    zone: str
    people: int
    within: list[str]


def key(name: str) -> str:
    """The form in which the names of places are compared."""
    plain = re.sub(r"[-_,|/()]", " ", re.sub("[.']", "", fold(name)))
    return squeeze(re.sub(r"\bsaint\b", "st", plain)).removeprefix("the ")


@cache
def _table() -> bytes:
    """The whole table, unparsed. Searching its bytes is quicker than building an index that is seldom used."""
    return gzip.decompress(TABLE.read_bytes())


@cache
def _zones() -> dict[str, str]:
    """Each zone, by the key of its name. Names such as EST are left out: they have no daylight saving."""
    names = (each for each in available_timezones() if "/" in each and not each.startswith("Etc/"))
    return {"utc": "UTC"} | {key(each): each for each in sorted(names)}


def _named(name: str) -> Iterator[_Place]:
    table = _table()
    for found in re.finditer(re.escape(f"|{name}|".encode()), table):
        row = table[table.rindex(b"\n", 0, found.start()) + 1 : found.start()]
        label, zone, people, within, _ = row.decode().split("\t")
        yield _Place(label, zone, int(people), within.split(","))


def _meant_by(name: str) -> list[_Place]:
    """The places of that name. Its last words may say where, as in "Portland, Maine"."""
    words = name.split()
    for size in range(len(words), max(len(words) - 4, 0), -1):
        where = " ".join(words[size:])
        if found := [each for each in _named(" ".join(words[:size])) if not where or where in each.within]:
            return found
    cities = (each for each in _zones().values() if key(each.rpartition("/")[2]) == name)
    return [_Place(each, each, 1, []) for each in cities]


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    """A zone's offset in each week of the coming year. Zones that agree on them all keep the same time."""
    now, rules = clock.wall(), ZoneInfo(zone)
    return tuple(datetime.fromtimestamp(now + week * 7 * 86400, rules).utcoffset() for week in range(53))


def zone(typed: str) -> ZoneInfo:
    """The zone that a player means. If there are several that keep different times, the refusal offers them."""
    name = re.sub(" time( ?zone)?$", "", key(typed[:_LONGEST_NAME]))
    if name in _zones():
        return ZoneInfo(_zones()[name])
    places = sorted(_meant_by(name), key=lambda each: -each.people)
    if not places:
        raise Refusal(
            f"'{excerpt(typed)}' is no time zone that follows your clocks through the year. Name your country, your "
            "state or a large city that keeps your time, or a zone such as America/Chicago."
        )
    offsets = {each: _offsets(each) for each in {place.zone for place in places}}
    by_time = defaultdict(list)
    for place in places:
        by_time[offsets[place.zone]].append(place)
    groups = sorted(by_time.values(), key=_people_in, reverse=True)
    if _people_in(groups[0]) >= _CLEAR_LEAD * _people_in(places):
        return ZoneInfo(groups[0][0].zone)
    raise Refusal(
        f"'{excerpt(typed)}' could mean {_choices([each[0] for each in groups[:_MOST_OFFERED]])}. "
        "Give one of those zones, or your nearest city."
    )


def _people_in(places: list[_Place]) -> int:
    return sum(each.people for each in places)


def _choices(places: list[_Place]) -> str:
    if len({each.label for each in places}) == 1:
        return listed((each.zone for each in places), "or")
    return listed((f"{each.zone} ({each.label})" for each in places), "or")
