"""The players' search of the ledger: the best matches first, a page at a time, at a bounded cost.

Facts with the very words come first, by tier, and within a tier those that have them as a phrase. Then come loose
matches, by tier, and last the other facts of a subject that was named. Each of these stages walks one stored list.
"""

import re
from collections.abc import Iterator
from itertools import batched

from msgspec import Struct

from game.record import searching, terms
from game.record.searching import Match, Query, Tier
from game.refusal import Refusal
from game.text import SENTENCE_CAP, capped
from world.ledger import index, key_lists, naming
from world.ledger.screens import PAGE
from world.models import Fact, Mention

MOST_READ = 400
"""Facts that one page may look at."""

_CURSOR = re.compile(r"#?([0-9]{1,12})(?:\.([0-9]{1,2}))?")
_MOST_WORDS = 8
_TIERS = sorted(Tier, reverse=True)
_STAGES = (
    *((match, tier) for tier in _TIERS for match in (Match.PHRASE, Match.WORDS)),
    *((Match.LOOSE, tier) for tier in _TIERS),
)


class Page(Struct, frozen=True):
    facts: list[Fact]
    next: str = ""
    """The `after` of the next page, if there may be one."""


class _Position(Struct, frozen=True):
    """Where a search has got to. It is written with the fact's shelf, so it holds if that fact's rank changes."""

    match: Match
    rank: int

    def __str__(self) -> str:
        shelf, fact = searching.shelf_and_id(self.rank)
        return f"{fact}.{self.match * len(searching.SHELVES) + shelf}"


def page(typed: str, *, after: str = "", old: bool = False, disputed: bool = False) -> Page:
    """One page of a search; with no words, of the newest facts. `after` is a fact's id, or an earlier `Page.next`."""
    cursor = _CURSOR.fullmatch(after)
    if after and (not cursor or int(cursor[2] or 0) >= len(Match) * len(searching.SHELVES)):
        raise Refusal("After the = goes a fact's number, as the end of the page before gives it.")
    if not typed.strip():
        return _newest(int(cursor[1]) if cursor else None, old=old, disputed=disputed)
    if not terms.split(capped(typed, SENTENCE_CAP, "That search")):
        return Page([])
    search = _Search(typed, old=old, disputed=disputed)
    found: list[int] = []
    last, more = None, ""
    for read, (place, matches) in enumerate(search.walk(search.place_of(cursor) if cursor else None)):
        if read == MOST_READ or (matches and len(found) == PAGE):
            more = str(last)
            break
        if matches:
            found.append(searching.shelf_and_id(place.rank)[1])
        if matches or len(found) < PAGE:  # a full page ends on its last fact
            last = place
    return Page(sorted(_load(found), key=searching.tier_of, reverse=True), more)


def _newest(before: int | None, *, old: bool, disputed: bool) -> Page:
    if disputed:
        found = _load(index.newest([searching.DISPUTED], before=before, limit=PAGE + 1, old=old))
    else:
        found = list(index.latest(before=before, old=old)[: PAGE + 1])
    return Page(found[:PAGE], str(found[PAGE - 1].pk) if len(found) > PAGE else "")


def _load(ids: list[int]) -> list[Fact]:
    found = index.by_id(ids)
    return [found[each] for each in ids if each in found]


class _Search:
    def __init__(self, typed: str, *, old: bool, disputed: bool) -> None:
        self._typed, self._old, self._disputed = typed, old, disputed
        self._query = Query(typed, disputed=disputed)
        self._lists: dict[Match, list[str]] = {}
        self._highest_left: dict[Match, int] = {}
        """The highest rank below the stages that have been walked, so that an empty one needs no query."""

    def place_of(self, cursor: re.Match[str]) -> _Position:
        fact = int(cursor[1])
        if cursor[2]:
            way, shelf = divmod(int(cursor[2]), len(searching.SHELVES))
            return _Position(Match(way), searching.rank_of(shelf, fact))
        entry = key_lists.entries([fact]).get(fact) if Fact.objects.filter(pk=fact).exists() else None
        if entry and (match := self._query.match(*entry)) is not None:
            return _Position(match, entry[0])
        raise Refusal(f"Fact {fact} does not have those words. Search again without the = to start afresh.")

    def walk(self, after: _Position | None) -> Iterator[tuple[_Position, bool]]:
        """Each fact that is looked at, in order, and whether it belongs in the results at that place."""
        if after is None or after.match is not Match.SUBJECT:
            first = _STAGES.index((after.match, searching.tier_at(after.rank))) if after else 0
            for match, tier in _STAGES[first:]:
                span = searching.ranks_in(tier)
                if self._old or tier is not Tier.PAST:
                    yield from self._stage(match, range(span.start, after.rank) if after else span)
                after = None
        yield from self._by_subject(searching.shelf_and_id(after.rank)[1] if after else None)

    def _stage(self, match: Match, span: range) -> Iterator[tuple[_Position, bool]]:
        if match not in self._lists:
            self._lists[match] = key_lists.covering(self._query.keys(match))
        if not self._lists[match] or self._highest_left.get(match, span.start) < span.start:
            return
        stop, limit = span.stop, PAGE + 1
        while True:
            found = key_lists.ranks(self._lists[match], [range(stop)], limit)[:limit]
            ranks = [each for each in found if each in span]
            for entry in _entries([searching.shelf_and_id(each)[1] for each in ranks]):
                yield _Position(match, entry[0]), self._query.match(*entry) is match
            if len(ranks) < limit:
                self._highest_left[match] = max(found[len(ranks) :], default=-1)
                return
            stop, limit = ranks[-1], MOST_READ // 2

    def _by_subject(self, before: int | None) -> Iterator[tuple[_Position, bool]]:
        if (named := self._subject()) is None:
            return
        subject, rest = named
        mentions = Mention.objects.filter(subject=subject, **({"fact__lt": before} if before else {}))
        for entry in _entries(
            list(mentions.order_by("-fact_id").values_list("fact", flat=True)[: MOST_READ + 1])
        ):
            is_wanted = self._old or searching.tier_at(entry[0]) is not Tier.PAST
            is_new = self._query.match(*entry) is None
            yield _Position(Match.SUBJECT, entry[0]), is_wanted and is_new and rest.match(*entry) is not None

    def _subject(self) -> tuple[int, Query] | None:
        """The subject whose name takes up most of the search, and a query of the words that are left."""
        words = self._typed.split()[:_MOST_WORDS]
        without_each = (" ".join(words[:number] + words[number + 1 :]) for number in range(len(words)))
        named, *still_named = naming.subjects_in_each([" ".join(words), *without_each])
        if not named:
            return None
        spare = {
            subject.pk: [
                word
                for word, others in zip(words, still_named, strict=True)
                if subject in others and terms.of(terms.split(word))
            ]
            for subject in named
        }
        subject = min(spare, key=lambda each: (len(spare[each]), each))
        return subject, Query(" ".join(spare[subject]), disputed=self._disputed)


def _entries(facts: list[int]) -> Iterator[tuple[int, str]]:
    for some in batched(facts, 100):
        found = key_lists.entries(some)
        yield from (found[each] for each in some if each in found)
