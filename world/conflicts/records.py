"""Finding conflicts, open and closed. Nothing here writes."""

from django.db.models import QuerySet

from game.conflict import Person
from game.refusal import Refusal
from world.characters import seats
from world.models import ConflictRow
from world.roleplay.scenes import Scene


def get(number: int) -> ConflictRow:
    if (row := ConflictRow.objects.filter(pk=number).first()) is None:
        raise Refusal(f"There is no conflict {number}. Type 'history' to see yours.")
    return row


def of(character: int) -> QuerySet[ConflictRow]:
    """The conflicts that a character took part in, latest first."""
    return ConflictRow.objects.filter(seats__character=character).order_by("-seats__conflict_id")


def open_in(scene: Scene) -> QuerySet[ConflictRow]:
    return ConflictRow.objects.filter(room=scene.room, is_open=True).order_by("id")


def at_hand(who: Person, scene: Scene) -> ConflictRow | None:
    """The conflict that someone is in, or else the latest real one in their scene."""
    if seated := seats.of(who.id):
        return ConflictRow.objects.get(pk=seated.conflict)
    return open_in(scene).filter(sparring=False).last()
