"""Giving the rules the game's own wording, and showing news at login."""

from functools import lru_cache

from game import theme, wording
from world.core import settings
from world.core.app import App
from world.core.transactions import log_errors
from world.presence.events import Connected
from world.stage import notify
from world.theme import news, screens

_wording_of = lru_cache(maxsize=1)(theme.wording_of)


def register(app: App) -> None:
    wording.follow(lambda: _wording_of(settings.rates()))
    # At once, so that the greeting does not count the news as unread.
    app.listener(Connected, _show_news, in_transaction=True)


def _show_news(event: Connected) -> None:
    with log_errors("Showing the news"):
        notify.tell([event.who.id], *screens.news_at_login(*news.take_unread(event.who)))
