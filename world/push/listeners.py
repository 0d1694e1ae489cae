"""Pushing to those who are wanted."""

from world.characters.events import Wanted
from world.core.app import App
from world.push import keys, sending


def register(app: App) -> None:
    app.listener(Wanted, sending.add, in_transaction=True)
    app.job(keys.make_if_lacking)
    app.job(sending.sender.send_due, every=0)
