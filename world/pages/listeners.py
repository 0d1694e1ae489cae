"""The registrations of pages."""

from world.characters.events import Deleting
from world.core.app import App
from world.pages import pages


def register(app: App) -> None:
    app.text(pages.TEXT)
    app.listener(Deleting, lambda event: pages.forget(event.character), in_transaction=True)
    app.job(pages.forget_old)
