"""Giving the rules the game's own wording."""

from functools import lru_cache

from game import theme, wording
from world.core import settings
from world.core.app import App

_wording_of = lru_cache(maxsize=1)(theme.wording_of)


def register(app: App) -> None:
    wording.follow(lambda: _wording_of(settings.rates()))
