"""Keeping the index in step with the facts, and with the way in which their words are split and stemmed."""

from django.db.models import Model
from django.db.models.signals import post_delete, post_save

from game.clock import MINUTE
from game.record import terms
from world.core import ticker
from world.core.app import App
from world.core.transactions import unsynced_transaction
from world.ledger import documents, index, key_lists
from world.ledger.events import FactChanged
from world.models import Fact, IndexVersion, Plot, Revision, SceneLog, SceneRow

_BATCH = 20


def register(app: App) -> None:
    app.listener(FactChanged, _index_again, in_transaction=True)
    app.job(_rebuild, every=MINUTE)
    app.job(_compact, every=MINUTE)
    for model in (Plot, Revision, SceneLog, SceneRow):
        post_save.connect(_refresh_document, model)
        post_delete.connect(_refresh_document, model)


def _index_again(event: FactChanged) -> None:
    index.add(event.fact)


def _refresh_document(instance: Model, **details: object) -> None:
    documents.refresh(instance)


def _rebuild() -> None:
    """Index every fact again, newest first, if the terms have changed. Searches use the old entries meanwhile."""
    state = IndexVersion.objects.filter(version=terms.VERSION).first()
    if state is None:
        newest = Fact.with_secrets.order_by("-id").values_list("pk", flat=True).first()
        state = IndexVersion(pk=1, version=terms.VERSION, stale_below=(newest or 0) + 1)
    if state.stale_below:
        ticker.repeat(lambda: _rebuild_some(state))


@unsynced_transaction()
def _rebuild_some(state: IndexVersion) -> int:
    batch = list(Fact.with_secrets.filter(pk__lt=state.stale_below).order_by("-id")[:_BATCH])
    for fact in batch:
        if fact.words != (words := index.searchable(fact.text)):
            Fact.with_secrets.filter(pk=fact.pk).update(words=words)
    index.add(*batch)
    state.stale_below = batch[-1].pk if len(batch) == _BATCH else 0
    state.save()
    return state.stale_below


def _compact() -> None:
    ticker.repeat(unsynced_transaction()(key_lists.store().compact))
