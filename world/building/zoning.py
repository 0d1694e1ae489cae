"""Zones: rooms that share flags and triggers. To affect a zone, a builder must be able to change all its rooms."""

from game import places as rules
from game.conflict import Player
from game.refusal import Refusal
from game.triggers.cautions import reaches_zone
from game.triggers.parsing import parse
from world.building.ownership import check_editor, may_edit, record_change
from world.core.transactions import transaction
from world.models import ZonedRoom
from world.stage import places
from world.stage.rooms import RoomInfo
from world.triggers import scripts


def _check_all(who: Player, zone: str) -> None:
    if not all(may_edit(who, room) for room, name in places.zones().items() if name == zone):
        raise Refusal(f"The zone {zone} has rooms that are not yours to change. Ask their owners, or staff.")


def check_reach(who: Player, room: RoomInfo, source: str) -> None:
    """Refuse a trigger that would act in rooms that its author may not change."""
    if (zone := places.zones().get(room.id)) and reaches_zone(parse(source)):
        _check_all(who, zone)


@transaction()
def store(room: int, zone: str) -> None:
    """Put a room in a zone or, with no name, in none."""
    ZonedRoom.objects.filter(room=room).delete()
    if zone:
        if ZonedRoom.objects.filter(zone=zone).count() >= rules.MOST_IN_ZONE:
            raise Refusal(
                f"The zone {zone} has {rules.MOST_IN_ZONE} rooms, which is the most. Start another."
            )
        ZonedRoom.objects.create(room=room, zone=zone)
    places.zones.changed()
    scripts.live.changed()


@transaction()
def put_in(who: Player, room: RoomInfo, zone: str) -> str:
    _check_all(who, zone)
    store(check_editor(who, room).id, zone)
    where = f"the zone {zone}" if zone else "no zone"
    return record_change(who, room, f"{room.name} is in {where}.")
