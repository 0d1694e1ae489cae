"""Rooms that staff hand to players, who describe them and say who may enter."""

from game.conflict import Person, Player
from game.refusal import Refusal
from world.building.events import SharingChanged
from world.building.ownership import record_change
from world.core.events import publish
from world.core.transactions import on_commit, transaction
from world.models import KeptRoom
from world.stage import accounts, places, rooms, sessions
from world.stage.rooms import RoomInfo

_MOST_GUESTS = 100


def _own(who: Player, room: RoomInfo) -> KeptRoom:
    row = KeptRoom.objects.filter(room=room.id).first()
    if row is None or (row.keeper != who.id and not accounts.is_staff(who)):
        raise Refusal(
            f"{room.name} has not been handed to you. Go to a room that has, or ask staff with 'request'."
        )
    return row


def _save(who: Person, room: RoomInfo, row: KeptRoom, what: str) -> str:
    row.save()
    places.kept.changed()
    return record_change(who, room, what)


@transaction()
def hand_to(staff: Person, room: RoomInfo, keeper: Person | None) -> str:
    """Hand a room to a player, open to all, or take it back."""
    if room.id == rooms.lobby():
        raise Refusal("Everyone must be able to enter the lobby, so it cannot be handed to anyone.")
    if keeper is None:
        forget_room(room.id)
        return record_change(staff, room, f"{room.name} is no player's to keep.")
    said = f"{room.name} is {keeper.name}'s to keep. There, 'room' shows what they can do with it."
    publish(SharingChanged(staff, room, said, keeper))
    return _save(staff, room, KeptRoom(room.id, keeper.id), said)


@transaction()
def set_closed(who: Player, room: RoomInfo, *, is_closed: bool) -> str:
    row = _own(who, room)
    row.is_closed = is_closed
    return _save(
        who, room, row, f"{room.name} is {'closed to all but its guests and staff' if is_closed else 'open'}."
    )


@transaction()
def allow(who: Player, room: RoomInfo, guest: Person) -> str:
    """Make someone a guest. That closes the room to everyone else."""
    row = _own(who, room)
    if len(row.guests) >= _MOST_GUESTS:
        raise Refusal(f"{room.name} has {_MOST_GUESTS} guests, which is the most. Drop one with 'room/deny'.")
    row.guests, row.is_closed = sorted({*row.guests, guest.id}), True
    return _save(
        who, room, row, f"{guest.name} may enter {room.name}, which is closed to all but its guests."
    )


@transaction()
def deny(who: Player, room: RoomInfo, guest: Player) -> str:
    """Close a room to someone, and send them to the lobby if they are in it."""
    row = _own(who, room)
    if guest.id == row.keeper or accounts.is_staff(guest):
        raise Refusal("A room cannot be closed to its keeper, or to staff.")
    row.guests, row.is_closed = [each for each in row.guests if each != guest.id], True
    if guest.id in sessions.present_ids(room.id):
        publish(SharingChanged(who, room, f"{who.name} shows you out of {room.name}.", guest))
        on_commit(lambda: rooms.teleport(guest.id, rooms.lobby(), forced=True))
    return _save(
        who, room, row, f"{guest.name} may not enter {room.name}, which is closed to all but its guests."
    )


def forget_room(room: int) -> None:
    KeptRoom.objects.filter(room=room).delete()
    places.kept.changed()


def forget_keeper(character: int) -> None:
    KeptRoom.objects.filter(keeper=character).delete()
    places.kept.changed()
