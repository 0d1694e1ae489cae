"""Finds the time zone of a city, region or country.

The table is made by tests/make_places.py from GeoNames (geonames.org, CC BY 4.0), ISO 3166-2 and Unicode's CLDR.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from game.refusal import Refusal
from game.text import excerpt, fold, listed, squeeze
from world.core import clock, time_zones

TABLE = Path(__file__).with_name("places.tsv.gz")
_CLEAR_LEAD = 0.93
"""The share of the people in places of that name who must keep one time, for it to be chosen without asking."""
_MOST_OFFERED = 6
_LONGEST_NAME = 80


class Place(NamedTuple):
    label: str
    zone: str
    people: int = 1
    within: Sequence[str] = ()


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
    return {"utc": "UTC", "etc utc": "UTC"} | {key(each): each for each in sorted(names)}


def _named(name: str) -> Iterator[Place]:
    table = _table()
    for found in re.finditer(re.escape(f"|{name}|".encode()), table):
        row = table[table.rindex(b"\n", 0, found.start()) + 1 : found.start()]
        label, zone, people, within, _ = row.decode().split("\t")
        yield Place(label, zone, int(people), within.split(","))


def _is_within(place: Place, where: str) -> bool:
    """Whether some words are nothing, or name a place's region, its country or both."""
    return not where or where in {
        f"{region} {country}".strip() for region in place.within for country in place.within
    }


def _meant_by(name: str) -> list[Place]:
    """The places of that name. Its last words may say where, as in "Portland, Maine"."""
    words = name.split()
    for size in range(len(words), max(len(words) - 4, 0), -1):
        where = " ".join(words[size:])
        if found := [each for each in _named(" ".join(words[:size])) if _is_within(each, where)]:
            return found
    cities = (each for each in _zones().values() if key(each.rpartition("/")[2]) == name)
    return [Place("", each) for each in cities]


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    """A zone's offset in each week of the coming year. Zones that agree on them all keep the same time."""
    now, rules = clock.wall(), ZoneInfo(zone)
    return tuple(datetime.fromtimestamp(now + week * 7 * 86400, rules).utcoffset() for week in range(53))


def find(typed: str) -> Place:
    """The place that a player means. If there are several that keep different times, the refusal offers them."""
    name = re.sub(" time( ?zone)?$", "", key(typed[:_LONGEST_NAME]))
    if name in _zones():
        return Place("", _zones()[name])
    places = sorted(_meant_by(name), key=lambda each: -each.people)
    if not places or name in ("asia", "europe", "africa"):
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
        return groups[0][0]
    raise Refusal(
        f"'{excerpt(typed)}' could mean {_choices([each[0] for each in groups[:_MOST_OFFERED]])}. "
        "Give one of those zones, or your nearest city."
    )


def _people_in(places: list[Place]) -> int:
    return sum(each.people for each in places)


def _choices(places: list[Place]) -> str:
    if len({each.label for each in places}) == 1:
        return listed((each.zone for each in places), "or")
    return listed((f"{each.zone} ({each.label})" for each in places), "or")


def choose(account: int, typed: str) -> str:
    """Set an account's zone, and say which place was taken to be meant."""
    place = find(typed)
    time_zones.choose(account, ZoneInfo(place.zone))
    return f"{place.zone}, as in {place.label}" if place.label else place.zone
