"""Registering the wiki."""

from world.core.app import App
from world.ledger.events import FactWritten
from world.wiki import pages, wanted


def register(app: App) -> None:
    app.text(pages.TEXT, pages.PICTURE)
    app.listener(FactWritten, wanted.offer_to_author)
