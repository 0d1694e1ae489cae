"""The flags and counters of rooms, zones, characters and the world."""

from django.db.models import QuerySet

from game.conflict import Person
from game.refusal import Refusal
from world.core import clock
from world.core.transactions import transaction
from world.models import Flag
from world.stage import places

_WORLD = 0
_MOST = 100
_MOST_SHARED = 1000
"""Of the world and all its zones."""
_LARGEST = 999_999_999


def locate(name: str, room: int, actor: Person | None) -> tuple[int, str]:
    """Whose a flag is, as `Flag.room` has it, and its stored name. A room in no zone is a zone to itself."""
    holder, _, name = name.rpartition(":")
    if holder == "actor" and actor and actor.is_player:
        return -actor.id, name
    if holder == "zone" and (zone := places.zones().get(room)):
        return _WORLD, f"{zone} {name}"
    return _WORLD if holder == "world" else room, name


def held_by(holder: int) -> QuerySet[Flag]:
    return Flag.objects.filter(room=holder).exclude(until__lte=clock.now())


def in_view(room: int, who: Person | None) -> dict[str, Flag]:
    """The flags that a room's triggers could ask of someone, by what a trigger calls each."""
    found = {each.name: each for each in held_by(room)}
    for each in held_by(_WORLD):
        zone, _, name = each.name.rpartition(" ")
        if zone in ("", places.zones().get(room)):
            found[f"{'zone' if zone else 'world'} {name}"] = each
    return found | {f"actor {each.name}": each for each in (held_by(-who.id) if who else ())}


def value(holder: int, name: str) -> int:
    return held_by(holder).filter(name=name).values_list("value", flat=True).first() or 0


@transaction()
def store(holder: int, name: str, new: int, lasts: int | None, *, keep_expiry: bool = False) -> None:
    flags, old = Flag.objects.filter(room=holder), held_by(holder).filter(name=name).first()
    flags.filter(until__lte=clock.now()).delete()
    if new == 0:
        flags.filter(name=name).delete()
        return
    if old is None and flags.count() >= (most := _MOST_SHARED if holder == _WORLD else _MOST):
        raise Refusal(f"There are {most} flags there already.")
    until = clock.now() + lasts if lasts else old.until if old and keep_expiry else None
    flags.update_or_create(
        {"value": max(-_LARGEST, min(new, _LARGEST)), "until": until}, room=holder, name=name
    )


def forget_character(character: int) -> None:
    Flag.objects.filter(room=-character).delete()
