"""Who is in an open conflict. Every command asks, so the answer is kept in memory."""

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


def _load() -> dict[int, Seated]:
    rows = Seat.objects.filter(is_open=True).values_list("character", "conflict", "conflict__ruleset")
    return {character: Seated(conflict, ruleset_named(name)) for character, conflict, name in rows}


_open = Cached(_load)


def of(character: int) -> Seated | None:
    return _open().get(character)


def check_free(who: Person, whose: str = "You are") -> None:
    if seated := of(who.id):
        raise Refusal(
            f"{whose} in conflict {seated.conflict}, which must end first. See 'conflict {seated.conflict}'."
        )


def take(conflict: int, rules: AnyRuleset, characters: list[int]) -> None:
    Seat.objects.bulk_create(Seat(conflict_id=conflict, character=each) for each in characters)
    _open.amend().update(dict.fromkeys(characters, Seated(conflict, rules)))


def vacate(conflict: int, characters: list[int]) -> None:
    taken = _open.amend()
    Seat.objects.filter(conflict_id=conflict, character__in=characters).update(is_open=False)
    for character in characters:
        taken.pop(character, None)
