"""The rooms and exits that anyone may know of. It reads columns and loads no object, so a web thread may call it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from evennia.objects.models import ObjectDB

from world.core import id_lists
from world.core.transactions import Cached, on_commit
from world.stage import rooms


class Way(NamedTuple):
    name: str
    to: int


@dataclass(frozen=True)
class MapRoom:
    id: int
    name: str
    ways: list[Way]


def _load() -> dict[int, MapRoom]:
    """Every room that can be reached from the lobby without a hidden exit, with its exits that are not hidden."""
    lobby = rooms.lobby()
    doors = ObjectDB.objects.filter(db_destination__isnull=False)
    marks = doors.filter(db_attributes__db_key="is_hidden").values_list("id", "db_attributes__db_value")
    hidden = {door for door, is_hidden in marks if is_hidden}
    ways = defaultdict(list)
    names = dict(ObjectDB.objects.filter(pk=lobby).values_list("id", "db_key"))
    columns = ("id", "db_key", "db_location_id", "db_destination_id", "db_destination__db_key")
    for door, name, origin, destination, destination_name in doors.order_by("id").values_list(*columns):
        if door not in hidden:
            ways[origin].append(Way(name, destination))
            names[destination] = destination_name
    found: dict[int, MapRoom] = {}
    waiting = [lobby] if lobby in names else []
    while waiting:
        if (room := waiting.pop()) not in found:
            found[room] = MapRoom(room, names[room], ways[room])
            waiting += (way.to for way in ways[room])
    return found


public = Cached(_load)
"""The public rooms, by id."""
public_ids = Cached(lambda: id_lists.as_sql(public()))


def changed() -> None:
    """Drop the map from memory, now and once the change has been committed."""
    for cache in (public, public_ids):
        cache.clear()
        on_commit(cache.clear)
