"""Keeping the index of the ledger, and the exact questions that it answers. `ranking` has the players' search."""

from django.db.models import QuerySet

from game.record import searching, terms
from game.record.searching import IndexEntry, Listed, Match, Query, Tier
from world.core import id_lists
from world.core.transactions import transaction
from world.ledger import documents, key_lists
from world.models import Fact, FactEntry

_MOST_WORDS = 8
_FILL_BATCH = 5000
_FILLED = f"*{searching.KEYS_VERSION}"
"""A key that no text has. It is listed once the lists have been filled."""


def searchable(text: str) -> str:
    """The value of `Fact.words` for a text."""
    return " " + " ".join(terms.split(text))


def add(*facts: Fact) -> None:
    """Index some facts, or bring their entries up to date. A secret is listed under no key, so no search finds it."""
    stored = key_lists.entries([each.pk for each in facts])
    changed, removed, added = [], [], []
    for fact in facts:
        new = searching.entry(fact)
        old = IndexEntry(*stored[fact.pk]) if fact.pk in stored else None
        if new != old:
            changed.append(FactEntry(fact_id=fact.pk, rank=new.rank, terms=new.terms))
        listed = old if old and key_lists.is_listed(old.rank) else None
        wanted = None if fact.is_secret else new
        if listed and listed != wanted:
            removed.append(_row(listed))
        if wanted and listed != wanted:
            added.append(_row(wanted))
    FactEntry.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["fact"], update_fields=["rank", "terms"]
    )
    key_lists.store().delete(removed)
    key_lists.store().insert(added)


def _row(entry: IndexEntry) -> Listed:
    return entry.rank, searching.keys_of(entry)


def is_filled() -> bool:
    """Whether the lists hold today's keys. They are empty after a move to another kind of database."""
    return key_lists.is_listed(0, _FILLED)


@transaction()
def fill() -> None:
    """Make the lists afresh, from the facts' stored entries and from the documents."""
    store, last = key_lists.store(), 0
    public = FactEntry.objects.filter(fact__is_secret=False).order_by("pk").values_list("pk", "rank", "terms")
    with store.refilling():
        store.insert([(0, [_FILLED])])
        while batch := list(public.filter(pk__gt=last)[:_FILL_BATCH]):
            store.insert([_row(IndexEntry(rank, spelt)) for _, rank, spelt in batch])
            last = batch[-1][0]
        documents.fill()


def latest(*, before: int | None, old: bool = False) -> QuerySet[Fact]:
    """The public facts, newest first. `old` adds those that no longer stand."""
    found = Fact.objects.all() if old else Fact.objects.standing()
    return (found.filter(pk__lt=before) if before else found).order_by("-id")


def by_id(ids: list[int]) -> dict[int, Fact]:
    """The public facts among some. It is SQL, since Django takes longer to build this query than to run it."""
    sql = f"SELECT * FROM world_fact WHERE NOT is_secret AND id IN ({id_lists.as_sql(ids).sql})"
    return {each.pk: each for each in Fact.objects.raw(sql)} if ids else {}


def is_stated(typed: str) -> bool:
    """Whether the own text of any standing fact has a word that starts with each of those typed."""
    if not (words := terms.split(typed)[:_MOST_WORDS]):
        return False
    keys = [key for word in words for key in searching.start_keys(word)] or [searching.EVERY]
    parts = [word if terms.is_unspaced(word) else f" {word}" for word in words]
    return key_lists.has_words(key_lists.covering(keys), searching.STANDING, parts)


def having(phrase: str, *, before: int | None, limit: int) -> tuple[list[Fact], int | None]:
    """A batch of facts, standing or not, whose text or claim has every word of a phrase, in any form.

    It looks at `limit` facts, newest first, and also returns the `before` of the next batch, or None after the
    last. So a batch may be empty though more follow.
    """
    if not terms.split(phrase):
        return [], None
    query = Query(phrase, every_word=True)
    seen = newest(query.keys(Match.WORDS), before=before, limit=limit, old=True)
    matching = [
        fact
        for fact, entry in key_lists.entries(seen).items()
        if query.match(*entry) in (Match.PHRASE, Match.WORDS)
    ]
    found = list(Fact.objects.filter(pk__in=matching).order_by("-id"))
    return found, seen[-1] if len(seen) == limit else None


def newest(keys: list[str], *, before: int | None, limit: int, old: bool) -> list[int]:
    """The ids of the newest facts that may have all of some keys."""
    spans = [
        range(start, min(start + before, end) if before else end)
        for start, end in (
            (searching.rank_of(each), searching.rank_of(each + 1)) for each in searching.SHELVES
        )
        if old or searching.tier_at(start) is not Tier.PAST
    ]
    found = (
        searching.shelf_and_id(rank)[1] for rank in key_lists.ranks(key_lists.covering(keys), spans, limit)
    )
    return sorted(found, reverse=True)[:limit]
