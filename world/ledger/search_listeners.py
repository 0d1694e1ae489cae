"""Keeping the index in step with the facts."""

from world.core.app import App
from world.ledger import index
from world.ledger.events import FactChanged


def register(app: App) -> None:
    app.listener(FactChanged, _index_again, in_transaction=True)


def _index_again(event: FactChanged) -> None:
    index.add(event.fact)
