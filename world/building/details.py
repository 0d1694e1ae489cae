"""Things in a room that can be looked at."""

from collections.abc import Sequence

from django.db.models import Q

from game import places as rules
from game.conflict import Player
from game.names import pick
from game.refusal import Refusal
from game.text import Prose, fold
from world.building.ownership import check_describer, record_change
from world.characters.texts import TextKind
from world.core.transactions import transaction
from world.models import Detail, KeptRoom
from world.stage import places, rooms
from world.stage.rooms import RoomInfo


def store(room: int, names: Sequence[str], text: str) -> None:
    """Add a detail, or replace the one that has its name. The first of `names` is that, and the rest are aliases."""
    known = places.details(room)
    detail = next((each for each in known if fold(each.name) == fold(names[0])), Detail(room=room))
    if detail.pk is None and len(known) >= rules.MOST_DETAILS:
        raise Refusal(f"A room has at most {rules.MOST_DETAILS} details. Remove one first.")
    detail.name, detail.aliases, detail.text = names[0], list(names[1:]), text
    detail.save()


@transaction()
def describe(who: Player, room: RoomInfo, names: Sequence[str], text: Prose) -> str:
    check_describer(who, room)
    TEXT.admit(who, *names, text)
    store(room.id, names, text)
    return record_change(who, room, f"'look {names[0]}' now shows that, in {room.name}.")


@transaction()
def remove(who: Player, room: RoomInfo, typed: str) -> str:
    detail = pick(
        typed, places.details(check_describer(who, room).id), lambda each: each.name, "detail there"
    )
    detail.delete()
    record_change(who, room, f"The detail '{detail.name}' is gone. It was: {detail.text}")
    return f"The detail '{detail.name}' is gone."


TEXT = TextKind(
    "detail",
    Detail,
    ("name", "aliases", "text"),
    owner=lambda owner: Q(room__in=KeptRoom.objects.filter(keeper__in=owner.characters).values("room")),
    readers=lambda who: Q(room=rooms.room_of(who.id).id),
    blocked="shown",
)
"""A purge deletes the details of the rooms that a player keeps. A builder's belong to the world."""
