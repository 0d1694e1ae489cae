"""What the index holds for a fact."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol

from msgspec import Struct

from world.migrations.frozen import terms

MOST_KEYS = 500
"""Keys for one fact. One that needs more is also listed under an `overflow` key, so it is still found."""
EVERY, DISPUTED = "*", "!"
"""The keys of all facts, and of the disputed ones."""

_MORE_TERMS, _MORE_STARTS = "+", "+-"
_START_SIZES = (2, 3, 5)
_BRIEF, _LONG = 12, 50
_ID_BITS = 40
_SHELVES_A_TIER = 3


class Tier(IntEnum):
    PAST = 0
    STANDING = 1
    CONTESTED = 2
    LOCKED = 3


class Indexable(Protocol):
    """The columns of a fact that its entry depends on."""

    @property
    def pk(self) -> int: ...
    @property
    def due(self) -> float | None: ...
    @property
    def conflict_id(self) -> int | None: ...
    @property
    def disputes_id(self) -> int | None: ...

    text: str
    answers: str
    author_name: str
    room_name: str
    superseded: bool
    voided: str
    set_aside: str
    is_canon: bool


class Entry(Struct, frozen=True):
    rank: int
    """The fact's shelf and then its id, in one number. The highest is listed first."""
    terms: str
    """Its words and terms; then, after a tab, those of its author and place."""
    keys: list[str]


def rank_of(shelf: int, fact: int = 0) -> int:
    return (shelf << _ID_BITS) + fact


def tier_of(fact: Indexable) -> Tier:
    if fact.superseded or fact.voided or fact.set_aside:
        return Tier.PAST
    if fact.is_canon or fact.due is not None:
        return Tier.LOCKED
    return Tier.CONTESTED if fact.conflict_id or fact.disputes_id else Tier.STANDING


def entry(fact: Indexable) -> Entry:
    own, about = (
        terms.split(f"{fact.text} {fact.answers}"),
        terms.split(f"{fact.author_name} {fact.room_name}"),
    )
    own_terms, about_terms = terms.of(own), terms.of(about)
    brevity = (len(own_terms) <= _BRIEF) + (len(own_terms) <= _LONG)
    marks = [EVERY, DISPUTED] if fact.disputes_id else [EVERY]
    whole = list(dict.fromkeys([*marks, *(terms.pairs(own_terms) if brevity else ()), *own_terms]))
    keys = whole + starts([*about, *about_terms, *own, *own_terms])
    if len(keys) > MOST_KEYS:
        more = [_MORE_STARTS, _MORE_TERMS] if len(whole) >= MOST_KEYS else [_MORE_STARTS]
        keys = keys[: MOST_KEYS - len(more)] + more
    return Entry(
        rank_of(tier_of(fact) * _SHELVES_A_TIER + brevity, fact.pk),
        f"{_spelt(own, own_terms)}\t{_spelt(about, about_terms)}{' '.join(marks)}",
        keys,
    )


def starts(found: Iterable[str]) -> list[str]:
    """The keys by which part of any of these words finds it."""
    keys: list[str] = []
    for word in dict.fromkeys(found):
        if terms.is_unspaced(word):
            keys += word
        else:
            keys += (word[:size] for size in _START_SIZES if size <= len(word))
    return [f"{each}-" for each in dict.fromkeys(keys)]


def _spelt(found: list[str], their_terms: list[str]) -> str:
    return " ".join(["", *found, *(f"={each}" for each in their_terms), ""])
