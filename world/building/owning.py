"""Who may change which room. A builder changes what they own or have been given; staff change anything."""

from collections.abc import Iterable

from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.screen import notice
from game.text import bare, identifier
from world.core import audit
from world.core.transactions import saving
from world.presence import looking
from world.stage import accounts, notify, rooms, sessions
from world.stage import building as stage
from world.stage.rooms import RoomInfo


def find_room(who: Person, typed: str) -> RoomInfo:
    """`here`, a #number or a name."""
    if bare(typed) in ("", "here"):
        return rooms.room_of(who.id)
    if typed.startswith("#"):
        if (found := rooms.info(identifier(typed, "room"))) is None:
            raise Refusal(f"There is no room {typed}. Type 'rooms' for a list.")
        return found
    everywhere = rooms.all_rooms()
    name = choose(typed, (each.name for each in everywhere), "room")
    first, *others = (each for each in everywhere if each.name == name)
    if others:
        raise Refusal(f"Several rooms are called {name}. Use a number from 'rooms', such as #{first.id}.")
    return first


def may_edit(who: Person, room: int) -> bool:
    return accounts.is_staff(who) or who.account in stage.editors(room)


def own_room(who: Person, typed: str) -> RoomInfo:
    place = find_room(who, typed)
    if not may_edit(who, place.id):
        raise Refusal(
            f"{place.name} is not yours to change. Its owner or staff can 'share' it with you, "
            "and 'dig/teleport <name>' makes a room of your own."
        )
    return place


def check_owner(who: Person, place: RoomInfo, verb: str) -> None:
    if not accounts.is_staff(who) and stage.owner(place.id) != who.account:
        raise Refusal(f"Only the owner of {place.name}, or staff, can {verb} it. Ask them with 'request'.")


def open_room(who: Person, typed: str) -> RoomInfo:
    """An exit into someone else's room would be a back door, so only the lobby is open to all."""
    place = find_room(who, typed)
    return place if place.id == rooms.lobby() else own_room(who, typed)


@saving()
def done(who: Person, place: RoomInfo, what: str, also: Iterable[int] = ()) -> str:
    """Audit a change to a room, and show it to the clients there. `also` is other rooms whose exits it changed."""
    audit.record(who, "build", f"{place.name} #{place.id}", what)
    for room in {place.id, *also}:
        looking.room_changed(room)
    return what


def share(who: Person, target: str, other: Person, *, shared: bool) -> str:
    place = own_room(who, target)
    check_owner(who, place, "share")
    if shared and accounts.role(other.account or 0) == "player":
        raise Refusal(f"{other.name} is not a builder. Staff can type 'role {other.name} = builder'.")
    kept = [each for each in stage.editors(place.id) if shared or each != other.account]
    stage.set_editors(place.id, dict.fromkeys([*kept, other.account or 0] if shared else kept))
    said = f"{other.name} may {'now' if shared else 'no longer'} change {place.name}, #{place.id}."
    with saving():
        notify.tell_or_keep(other.id, notice(said))
    return done(who, place, said)


def teleport(who: Person, traveller: Person, typed: str) -> None:
    if traveller != who and not accounts.is_staff(who):
        raise Refusal("Only staff can teleport someone else.")
    place = open_room(who, typed)
    if not sessions.is_online(traveller.id):
        raise Refusal(f"{traveller.name} is not connected.")
    if traveller != who:
        notify.tell(
            [traveller.id], notice(done(who, place, f"{who.name} brings {traveller.name} to {place.name}."))
        )
    rooms.teleport(traveller.id, place.id)
