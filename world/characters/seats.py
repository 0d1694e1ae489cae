"""Who is in which open conflict. Every command asks, so the answer is kept in memory.

A character has at most one seat in each place, which is a started scene's id, or a room's id negated.
"""

from dataclasses import dataclass

from game.conflict import Person
from game.refusal import Refusal
from game.registry import ruleset_named
from game.ruleset import AnyRuleset
from world.core.transactions import Cached
from world.models import Seat


@dataclass(frozen=True)
class Seated:
    conflict: int
    ruleset: AnyRuleset
    place: int


def _load() -> dict[int, list[Seated]]:
    taken: dict[int, list[Seated]] = {}
    rows = Seat.objects.filter(is_open=True).order_by("conflict")
    for character, conflict, name, place in rows.values_list(
        "character", "conflict", "conflict__ruleset", "place"
    ):
        taken.setdefault(character, []).append(Seated(conflict, ruleset_named(name), place))
    return taken


_open = Cached(_load)


def all_of(character: int) -> list[Seated]:
    return list(_open().get(character, ()))


def of(character: int) -> Seated | None:
    """The first of a character's open conflicts, if they are in any."""
    return next(iter(all_of(character)), None)


def at(character: int, place: int) -> Seated | None:
    return next((each for each in _open().get(character, ()) if each.place == place), None)


def check_free(
    who: Person, whose: str = "You are", *, place: int | None = None, rules: AnyRuleset | None = None
) -> None:
    """Refuse someone who is in an open conflict. Given `place` or `rules`, only a conflict that matches counts."""
    for each in all_of(who.id):
        if place in (None, each.place) and rules in (None, each.ruleset):
            raise Refusal(
                f"{whose} in conflict {each.conflict}, which must end first. See 'conflict {each.conflict}'."
            )


def take(conflict: int, rules: AnyRuleset, characters: list[int], place: int) -> None:
    taken = _open.amend()
    Seat.objects.bulk_create(Seat(conflict_id=conflict, character=each, place=place) for each in characters)
    for each in characters:
        taken.setdefault(each, []).append(Seated(conflict, rules, place))


def vacate(conflict: int, characters: list[int]) -> None:
    taken = _open.amend()
    Seat.objects.filter(conflict_id=conflict, character__in=characters).update(is_open=False)
    for character in characters:
        if rest := [each for each in taken.pop(character, ()) if each.conflict != conflict]:
            taken[character] = rest
