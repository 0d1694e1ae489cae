"""What the index holds for a fact, and whether that matches a search.

A fact is listed under keys: its terms ("vault"), neighbouring terms ("door vault") and the starts of its words
("va-"). A key only proposes facts. Each is then checked against its `IndexEntry.terms`, from which its keys follow.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol

from msgspec import Struct

from game.record import terms

MOST_KEYS = 500
"""Keys for one fact. One that needs more is also listed under an `overflow` key, so it is still found."""
EVERY, DISPUTED = "*", "!"
"""The keys of all facts, and of the disputed ones."""
KEYS_VERSION = 1
"""Raise it with any change to `terms.split`, or to the keys of a fact or a document.

The next start then fills the index afresh. SQLite can delete a row only by the very keys that it was listed under.
"""

_MORE_TERMS, _MORE_STARTS = "+", "+-"
_START_SIZES = (2, 3, 5)
_BRIEF, _LONG = 12, 50
_MOST_WORDS = 8
_MOST_LETTERS = 200
_ID_BITS = 40
_SHELVES_A_TIER = 3


class Tier(IntEnum):
    PAST = 0
    STANDING = 1
    CONTESTED = 2
    LOCKED = 3


class Match(IntEnum):
    """How a fact matches a search, best first."""

    PHRASE = 0
    WORDS = 1
    LOOSE = 2
    """By the starts of words, or by its author or place."""
    SUBJECT = 3


class Indexable(Protocol):
    """The columns of a fact that its entry depends on."""

    @property
    def pk(self) -> int: ...
    @property
    def due(self) -> float | None: ...
    @property
    def stands(self) -> bool: ...
    @property
    def conflict_id(self) -> int | None: ...
    @property
    def disputes_id(self) -> int | None: ...

    text: str
    answers: str
    author_name: str
    room_name: str
    is_canon: bool


class IndexEntry(Struct, frozen=True):
    rank: int
    """The fact's shelf and then its id, in one number. The highest is listed first."""
    terms: str
    """Its words and terms; then, after a tab, those of its author and place."""


type Listed = tuple[int, list[str]]
"""A rank, and the keys that it is listed under."""

SHELVES = range(len(Tier) * _SHELVES_A_TIER)
"""Each tier has a shelf for long facts, one for middling ones and one for brief ones."""


def rank_of(shelf: int, fact: int = 0) -> int:
    return (shelf << _ID_BITS) + fact


def shelf_and_id(rank: int) -> tuple[int, int]:
    return divmod(rank, 1 << _ID_BITS)


def tier_at(rank: int) -> Tier:
    return Tier(shelf_and_id(rank)[0] // _SHELVES_A_TIER)


def ranks_in(tier: Tier) -> range:
    return range(rank_of(tier * _SHELVES_A_TIER), rank_of((tier + 1) * _SHELVES_A_TIER))


STANDING = range(ranks_in(Tier.STANDING).start, ranks_in(Tier.LOCKED).stop)
"""The ranks of all the facts that stand."""


def tier_of(fact: Indexable) -> Tier:
    if not fact.stands:
        return Tier.PAST
    if fact.is_canon or fact.due is not None:
        return Tier.LOCKED
    return Tier.CONTESTED if fact.conflict_id or fact.disputes_id else Tier.STANDING


def entry(fact: Indexable) -> IndexEntry:
    own = terms.split(f"{fact.text} {fact.answers}")
    about = terms.split(f"{fact.author_name} {fact.room_name}")
    own_terms = terms.of(own)
    brevity = (len(own_terms) <= _BRIEF) + (len(own_terms) <= _LONG)
    marks = [EVERY, DISPUTED] if fact.disputes_id else [EVERY]
    return IndexEntry(
        rank_of(tier_of(fact) * _SHELVES_A_TIER + brevity, fact.pk),
        f"{_spelt(own, own_terms)}\t{_spelt(about, terms.of(about))}{' '.join(marks)}",
    )


def keys_of(entry: IndexEntry) -> list[str]:
    """The keys under which an entry is listed. No stemmer is used, so a stored entry always gives the same ones."""
    own, about = (each.split() for each in entry.terms.split("\t"))
    marks = [each for each in about if each in (EVERY, DISPUTED)]
    own_terms = [each[1:] for each in own if each[0] == "="]
    pairs = terms.pairs(own_terms) if _has_pairs(entry.rank) else ()
    whole = list(dict.fromkeys([*marks, *pairs, *own_terms]))
    keys = whole + starts(each.removeprefix("=") for each in about + own if each not in marks)
    if len(keys) > MOST_KEYS:
        more = [_MORE_STARTS, _MORE_TERMS] if len(whole) >= MOST_KEYS else [_MORE_STARTS]
        keys = keys[: MOST_KEYS - len(more)] + more
    return keys


def _has_pairs(rank: int) -> bool:
    """Whether an entry is listed under pairs of terms. A long one is not."""
    return shelf_and_id(rank)[0] % _SHELVES_A_TIER > 0


def starts(found: Iterable[str]) -> list[str]:
    """The keys by which part of any of these words finds it. It stops once there are more than a fact has room for."""
    keys: dict[str, None] = {}
    for word in dict.fromkeys(found):
        if terms.is_unspaced(word):
            keys |= dict.fromkeys(word)
        else:
            for size in _START_SIZES:
                if size <= len(word):
                    keys[word[:size]] = None
        if len(keys) > MOST_KEYS:
            break
    return [f"{each}-" for each in list(keys)[: MOST_KEYS + 1]]


def start_keys(word: str) -> list[str]:
    """Keys that each list every fact with a word that starts so. A single letter has none."""
    return starts([word])[:_MOST_WORDS] if terms.is_unspaced(word) else starts([word])[-1:]


def overflow(key: str) -> str:
    """The key of the facts that may have had no room for this one. Pairs and marks always have room."""
    if " " in key or key in (EVERY, DISPUTED):
        return key
    return _MORE_STARTS if key.endswith("-") else _MORE_TERMS


def _root(word: str, its_terms: list[str]) -> str:
    """As much of a word's start as its term also has."""
    while its_terms and not its_terms[0].startswith(word):
        word = word[:-1]
    return word


def _spelt(found: list[str], their_terms: list[str]) -> str:
    return " ".join(["", *found, *(f"={each}" for each in their_terms), ""])


class Query:
    """The words of a search. Common ones are left out, unless there are no others or `every_word` is set."""

    def __init__(self, typed: str, *, disputed: bool = False, every_word: bool = False) -> None:
        found = terms.split(typed[:_MOST_LETTERS])
        each = list(zip(found, terms.of_each(found), strict=True))
        telling = [(word, its) for word, its in each if its or terms.is_unspaced(word)]
        self._words = (each if every_word else telling or each)[:_MOST_WORDS]
        self._terms = [term for _, its in self._words for term in its][:_MOST_WORDS]
        self._marks = [DISPUTED] if disputed else []
        self._phrase = "".join(f" ={each}" for each in self._terms) + " " if len(self._terms) > 1 else ""
        self._needles = [
            (word, word) if terms.is_unspaced(word) else (f" ={its[0]} " if its else f" {word} ", f" {word}")
            for word, its in self._words
        ]

    def keys(self, match: Match) -> list[str]:
        """Keys that each list every fact that matches in this way. None if no fact can."""
        if match is Match.PHRASE:
            return [*terms.pairs(self._terms), *self._marks] if self._phrase else []
        if match is Match.WORDS and self._terms:
            return [*self._terms, *self._marks]
        roots = (word if terms.is_unspaced(word) else _root(word, its) for word, its in self._words)
        return [*(key for root in roots for key in start_keys(root)), *self._marks] or [EVERY]

    def match(self, rank: int, spelt: str) -> Match | None:
        """The best way in which an entry matches by its words."""
        for whole, start in self._needles:
            if start not in spelt and whole not in spelt:
                return None
        if self._marks and not spelt.endswith(DISPUTED):
            return None
        own = spelt.partition("\t")[0]
        if not all(whole in own for whole, _ in self._needles):
            return Match.LOOSE
        return Match.PHRASE if self._phrase and _has_pairs(rank) and self._phrase in own else Match.WORDS
