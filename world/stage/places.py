"""What the game adds to rooms in tables of its own: zones, keepers and details."""

from world.core.transactions import Cached
from world.models import Detail, KeptRoom, ZonedRoom

zones = Cached(lambda: dict(ZonedRoom.objects.order_by("room").values_list("room", "zone")))
"""Each room's zone, if it has one."""
kept = Cached(lambda: KeptRoom.objects.in_bulk())
"""The rooms that have been handed to players."""


def zone_with(room: int) -> list[int]:
    """The rooms of a room's zone, itself among them."""
    zone = zones().get(room)
    return [each for each, name in zones().items() if name == zone] if zone else [room]


def is_closed_to(room: int, character: int) -> bool:
    """Whether a room's keeper keeps a character out."""
    row = kept().get(room)
    return bool(row and row.is_closed and character not in (row.keeper, *row.guests))


def details(room: int) -> list[Detail]:
    return list(Detail.objects.filter(room=room).order_by("id"))
