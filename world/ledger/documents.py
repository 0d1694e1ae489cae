"""Plots, published scenes and logs, and subjects' pages in the search index, under the starts of their words.

Drafts, sealed words and what is unpublished are left out, but whoever asks must still check who may read each row.
Saving or deleting a row lists it afresh. After `QuerySet.update`, call `refresh`.
"""

from itertools import batched
from typing import Any

from django.db.models import Case, Model, OuterRef, Q, QuerySet, Subquery, When

from game.record import searching, terms
from game.record.searching import Listed
from world.core import id_lists
from world.ledger import key_lists
from world.models import DocumentEntry, Plot, Revision, SceneLog, SceneRow, Subject

_SHELVES: dict[type[Model], int] = {Subject: 12, Plot: 13, SceneRow: 14, SceneLog: 15}
"""They are above those of facts."""
_LONGEST_START = 5
_MOST_READ = 1000
_MOST_FOUND = 100
_MOST_WORDS = 8
_FILL_BATCH = 500


def _texts(model: type[Model]) -> QuerySet[Any, tuple[Any, ...]]:
    """The id and then the texts of each row of a kind that is to be listed."""
    if model is Subject:
        latest = Revision.objects.filter(subject=OuterRef("pk")).order_by("-id").values("text")[:1]
        return Subject.objects.values_list("pk", Subquery(latest))
    if model is Plot:
        unsealed = (Case(When(is_sealed=False, then=each)) for each in ("ending", "averted"))
        return Plot.objects.exclude(status=Plot.Status.DRAFT).values_list("pk", "title", "prize", *unsealed)
    if model is SceneRow:
        return SceneRow.objects.filter(is_published=True).values_list("pk", "title", "summary")
    return SceneLog.objects.filter(is_published=True).values_list("pk", "title")


def _entry(model: type[Model], key: int, *texts: str | None) -> DocumentEntry:
    words = sorted(set(terms.split(" ".join(filter(None, texts)))))
    return DocumentEntry(searching.rank_of(_SHELVES[model], key), "".join(f" {each}" for each in words))


def _starts(word: str) -> list[str]:
    """The keys by which a word is found, shortest first. In a script without spaces, each letter is one."""
    if terms.is_unspaced(word):
        return [f"{letter}-" for letter in word]
    return [f"{word[:size]}-" for size in range(1, min(len(word), _LONGEST_START) + 1)]


def _row(entry: DocumentEntry) -> Listed:
    return entry.rank, sorted({key for word in entry.words.split() for key in _starts(word)})


def _insert(entries: list[DocumentEntry]) -> None:
    entries = [each for each in entries if each.words]
    DocumentEntry.objects.bulk_create(entries)
    key_lists.store().insert([_row(each) for each in entries])


def refresh(row: Model) -> None:
    """List a row as the database now has it, or not at all if it is gone. A row of any other kind is ignored."""
    model, key = (Subject, row.subject_id) if isinstance(row, Revision) else (type(row), row.pk)
    if model not in _SHELVES or key is None:
        return
    entry = _entry(model, *(_texts(model).filter(pk=key).first() or [key]))
    stored = DocumentEntry.objects.filter(pk=entry.rank).first()
    if entry.words == (stored.words if stored else ""):
        return
    if stored:
        key_lists.store().delete([_row(stored)])
        stored.delete()
    _insert([entry])


def fill() -> None:
    """List every document, in an index that has just been emptied."""
    DocumentEntry.objects.all().delete()
    for model in _SHELVES:
        for some in batched(list(model._base_manager.values_list("pk", flat=True)), _FILL_BATCH):
            _insert([_entry(model, *each) for each in _texts(model).filter(pk__in=some)])


def matching(model: type[Model], typed: str) -> Q:
    """Selects the newest rows of a kind that have a word that starts with each of those typed."""
    words = terms.split(typed)[:_MOST_WORDS]
    lists = key_lists.covering([_starts(word)[-1] for word in words])
    span = range(searching.rank_of(_SHELVES[model]), searching.rank_of(_SHELVES[model] + 1))
    if not lists or not (ranks := key_lists.ranks(lists, [span], _MOST_READ)):
        return Q(pk__in=[])
    found = DocumentEntry.objects.filter(pk__in=id_lists.as_sql(ranks)).order_by("-pk")
    for word in words:
        found = found.filter(words__contains=word if terms.is_unspaced(word) else f" {word}")
    kept = found.values_list("pk", flat=True)[:_MOST_FOUND]
    return Q(pk__in=id_lists.as_sql(searching.shelf_and_id(each)[1] for each in kept))
