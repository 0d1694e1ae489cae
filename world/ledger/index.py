"""Keeping the index of the ledger, and the exact questions that it answers. `ranking` has the players' search."""

from django.db.models import QuerySet

from game.record import searching, terms
from game.record.searching import Match, Query, Tier
from world.ledger import key_lists
from world.models import Fact, FactEntry, FactKey

_MOST_WORDS = 8


def searchable(text: str) -> str:
    """The value of `Fact.words` for a text."""
    return " " + " ".join(terms.split(text))


def add(fact: Fact) -> None:
    """Index a fact, or bring its entry up to date. A secret is listed under no key, so no walk of a list finds it."""
    entry = searching.entry(fact)
    stored, is_new = FactEntry.objects.get_or_create(
        fact_id=fact.pk, defaults={"rank": entry.rank, "terms": entry.terms}
    )
    listed = FactKey.objects.filter(fact=fact)
    is_same = (stored.rank, stored.terms) == (entry.rank, entry.terms)
    if not is_new and is_same and (fact.is_secret or listed.exists()):
        return
    if not is_new:
        FactEntry(fact_id=fact.pk, rank=entry.rank, terms=entry.terms).save()
        listed.delete()
    if not fact.is_secret:
        FactKey.objects.bulk_create(FactKey(key=key, fact_id=fact.pk, rank=entry.rank) for key in entry.keys)


def search(typed: str = "", *, before: int | None = None, old: bool = False) -> QuerySet[Fact]:
    """Every fact whose own text has a word that starts with each of those typed, newest first.

    `old` adds those that no longer stand.
    """
    found = Fact.objects.all() if old else Fact.objects.standing()
    words = terms.split(typed)[:_MOST_WORDS]
    if typed.strip() and not words:
        return found.none()
    for word in words:
        found = found.filter(words__contains=word if terms.is_unspaced(word) else f" {word}")
    if starts := [key for word in words for key in searching.start_keys(word)]:
        key = key_lists.shortest(starts)
        found = found.filter(keys__key__in=(key, searching.overflow(key))).distinct()
    return (found.filter(pk__lt=before) if before else found).order_by("-id")


def having(phrase: str, *, before: int | None, limit: int) -> tuple[list[Fact], int | None]:
    """A batch of facts, standing or not, whose text or claim has every word of a phrase, in any form.

    It looks at `limit` facts, newest first, and also returns the `before` of the next batch, or None after the
    last. So a batch may be empty though more follow.
    """
    if not terms.split(phrase):
        return [], None
    query = Query(phrase, every_word=True)
    seen = newest(key_lists.shortest(query.keys(Match.WORDS)), before=before, limit=limit, old=True)
    matching = [
        fact
        for fact, entry in key_lists.entries(seen).items()
        if query.match(*entry) in (Match.PHRASE, Match.WORDS)
    ]
    found = list(Fact.objects.filter(pk__in=matching).order_by("-id"))
    return found, seen[-1] if len(seen) == limit else None


def newest(key: str, *, before: int | None, limit: int, old: bool) -> list[int]:
    """The ids of the newest facts that are listed under a key."""
    spans = [
        range(start, min(start + before, end) if before else end)
        for start, end in (
            (searching.rank_of(each), searching.rank_of(each + 1)) for each in searching.SHELVES
        )
        if old or searching.tier_at(start) is not Tier.PAST
    ]
    found = (searching.shelf_and_id(rank)[1] for rank in key_lists.ranks(key, spans, limit))
    return sorted(found, reverse=True)[:limit]
