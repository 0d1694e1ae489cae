"""Who may change which room. A builder changes what they own or have been given; staff change anything."""

from collections.abc import Iterable

from game.conflict import Person, Player
from game.names import check_is_name, choose
from game.refusal import Refusal
from game.text import bare, identifier
from world.building.events import SharingChanged, Summoned
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.presence.events import RoomChanged
from world.stage import accounts, places, rooms, sessions
from world.stage import building as stage
from world.stage.rooms import RoomInfo


def find_room(who: Person, typed: str) -> RoomInfo:
    """Find a room by `here`, its #number or its name."""
    if bare(typed) in ("", "here"):
        return rooms.room_of(who.id)
    if typed.startswith("#"):
        if (found := rooms.info(identifier(typed, "room"))) is None:
            raise Refusal(f"There is no room {typed}. Type 'rooms' for a list.")
        return found
    everywhere = rooms.names()
    name = choose(check_is_name(typed, "room"), everywhere.values(), "room")
    first, *others = (room for room, each in everywhere.items() if each == name)
    if others:
        raise Refusal(f"Several rooms are called {name}. Use a number from 'rooms', such as #{first}.")
    found = rooms.info(first)
    assert found
    return found


def editable(who: Player) -> dict[int, str]:
    """The names of the rooms that someone may change, by id."""
    if accounts.is_staff(who):
        return rooms.names()
    editors = rooms.attribute_of_each("editors")
    return {room: name for room, name in rooms.names().items() if who.account in editors.get(room, ())}


def may_edit(who: Player, room: int) -> bool:
    return accounts.is_staff(who) or who.account in stage.editors(room)


def own_room(who: Player, typed: str) -> RoomInfo:
    """Like `find_room`, for a room that this builder may change."""
    return check_editor(who, find_room(who, typed))


def check_editor(who: Player, room: RoomInfo) -> RoomInfo:
    """Return the room if this builder may change it, or refuse."""
    if not may_edit(who, room.id):
        raise Refusal(
            f"{room.name} is not yours to change. Its owner or staff can 'share' it with you, "
            "and 'dig/teleport <name>' makes a room of your own."
        )
    return room


def is_keeper(who: Person, room: int) -> bool:
    return (row := places.kept().get(room)) is not None and row.keeper == who.id


def check_describer(who: Player, room: RoomInfo) -> RoomInfo:
    """Like `check_editor`, but the player to whom a room has been handed may describe it too."""
    if accounts.role(who.account) == "player" and not is_keeper(who, room.id):
        raise Refusal("You can describe only yourself, and a room that staff have handed to you.")
    return room if is_keeper(who, room.id) else check_editor(who, room)


def room_to_describe(who: Player, typed: str) -> RoomInfo:
    """Find a room that this character may describe. A player can name only the room that they are in."""
    is_player = accounts.role(who.account) == "player"
    if is_player and bare(typed) not in ("", "here", bare(rooms.room_of(who.id).name)):
        raise Refusal("You can describe only yourself, and a room that staff have handed to you, as 'here'.")
    return check_describer(who, find_room(who, "here" if is_player else typed))


def check_owner(who: Player, place: RoomInfo, verb: str) -> None:
    if not accounts.is_staff(who) and stage.owner(place.id) != who.account:
        raise Refusal(f"Only the owner of {place.name}, or staff, can {verb} it. Ask them with 'request'.")


def check_destination(who: Player, room: RoomInfo) -> RoomInfo:
    """Like `check_editor`, but the lobby is open to all. An exit into anyone else's room would be a back door."""
    return room if room.id == rooms.lobby() else check_editor(who, room)


@transaction()
def record_change(who: Person, place: RoomInfo, what: str, also: Iterable[int] = ()) -> str:
    """Audit and publish a change to a room, and return `what`. `also` is other rooms whose exits it changed."""
    audit.record(who, "build", f"{place.name} #{place.id}", what)
    for room in {place.id, *also}:
        publish(RoomChanged(room))
    return what


def set_shared(who: Player, room: RoomInfo, other: Person, *, shared: bool) -> str:
    check_owner(who, check_editor(who, room), "share")
    if shared and accounts.role(other.account or 0) == "player":
        raise Refusal(
            f"{other.name} is not a builder. Staff can type 'role {other.name} = builder', or see 'help room'."
        )
    editors, account = stage.editors(room.id), other.account or 0
    if shared:
        editors.append(account)
    else:
        editors = [each for each in editors if each != account]
    stage.set_editors(room.id, dict.fromkeys(editors))
    said = f"{other.name} may {'now' if shared else 'no longer'} change {room.name}, #{room.id}."
    with transaction():
        publish(SharingChanged(who, room, said, other))
        return record_change(who, room, said)


def send_to(who: Player, traveller: Person, room: RoomInfo) -> None:
    """Teleport oneself or, as staff, someone else."""
    if traveller != who and not accounts.is_staff(who):
        raise Refusal("Only staff can teleport someone else.")
    check_destination(who, room)
    if not sessions.is_online(traveller.id):
        raise Refusal(f"{traveller.name} is not connected.")
    if traveller != who:
        said = record_change(who, room, f"{who.name} brings {traveller.name} to {room.name}.")
        publish(Summoned(who, room, said, traveller))
    rooms.teleport(traveller.id, room.id, forced=traveller != who)
