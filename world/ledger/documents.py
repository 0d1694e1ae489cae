"""Plots, scenes, logs and subjects' pages in the search index, under the starts of their words.

The index only proposes rows. It knows nothing of who may read them, so whoever asks must check each one.
Saving or deleting a row lists it afresh. After `QuerySet.update`, call `refresh`.
"""

from itertools import batched
from typing import Any

from django.db.models import Model, OuterRef, Q, QuerySet, Subquery

from game.record import searching, terms
from game.record.searching import Listed
from world.core import id_lists
from world.ledger import key_lists
from world.models import DocumentEntry, Plot, Revision, SceneLog, SceneRow, Subject

_KINDS: dict[type[Model], tuple[int, tuple[str, ...]]] = {
    Subject: (12, ("page",)),
    Plot: (13, ("title", "prize", "ending", "averted")),
    SceneRow: (14, ("title", "summary")),
    SceneLog: (15, ("title",)),
}
"""The shelf of each kind, above those of facts, and its columns."""
_MOST_PROPOSED = 500
_MOST_WORDS = 8
_FILL_BATCH = 500


def with_pages(subjects: QuerySet[Subject]) -> QuerySet[Any]:
    """Subjects with the text of their latest revision, as `page`."""
    latest = Revision.objects.filter(subject=OuterRef("pk")).order_by("-id").values("text")[:1]
    return subjects.annotate(page=Subquery(latest))


def _texts(model: type[Model]) -> QuerySet[Any, tuple[Any, ...]]:
    rows = with_pages(Subject.objects.all()) if model is Subject else model._base_manager.all()
    return rows.values_list("pk", *_KINDS[model][1])


def _row(model: type[Model], key: int, *texts: str | None) -> Listed:
    words = set(terms.split(" ".join(filter(None, texts))))
    keys = {start for word in words for start in searching.starts([word])}
    return searching.rank_of(_KINDS[model][0], key), sorted(keys)


def _insert(rows: list[Listed]) -> None:
    rows = [(rank, keys) for rank, keys in rows if keys]
    DocumentEntry.objects.bulk_create(DocumentEntry(rank, " ".join(keys)) for rank, keys in rows)
    key_lists.store().insert(rows)


def refresh(row: Model) -> None:
    """List a row as the database now has it, or not at all if it is gone. A row of any other kind is ignored."""
    model, key = (Subject, row.subject_id) if isinstance(row, Revision) else (type(row), row.pk)
    if model not in _KINDS or key is None:
        return
    rank, keys = _row(model, *(_texts(model).filter(pk=key).first() or [key]))
    stored = DocumentEntry.objects.filter(pk=rank).first()
    if keys == (stored.keys.split() if stored else []):
        return
    if stored:
        key_lists.store().delete([(rank, stored.keys.split())])
        stored.delete()
    _insert([(rank, keys)])


def fill() -> None:
    """List every document, in an index that has just been emptied."""
    DocumentEntry.objects.all().delete()
    for model in _KINDS:
        for some in batched(list(model._base_manager.values_list("pk", flat=True)), _FILL_BATCH):
            _insert([_row(model, *each) for each in _texts(model).filter(pk__in=some)])


def proposed(model: type[Model], typed: str) -> Q:
    """Selects the newest rows of a kind that may have a word that starts with each of those typed."""
    keys = [key for word in terms.split(typed)[:_MOST_WORDS] for key in searching.start_keys(word)]
    if not keys:
        return Q(pk__in=[])
    shelf = _KINDS[model][0]
    span = range(searching.rank_of(shelf), searching.rank_of(shelf + 1))
    ranks = key_lists.ranks(key_lists.covering(keys), [span], _MOST_PROPOSED)
    return Q(pk__in=id_lists.as_sql(searching.shelf_and_id(each)[1] for each in ranks))
