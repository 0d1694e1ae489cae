import copy
import importlib
import sys
import textwrap

import pytest
from django.urls import clear_url_caches
from evennia.commands import cmdhandler

from game.registry import RULESETS
from game.triggers.vocabulary import VOCABULARY
from server import plugins
from server.site import Site
from tests.plugins.guide import FILES, write
from tests.world.conftest import ann, bob
from typeclasses import verbs
from world.core import transactions
from world.core.app import app

__all__ = ["ann", "bob", "install"]


class Installer:
    """Loads plugins into the running tests, and takes them out again as a restart without them would."""

    def __init__(self, game, folders):
        self._game = game
        self._folders, self.guide = folders, FILES
        self._listeners = {event: list(each) for event, each in app.listeners.items()}
        self._app = {name: copy.copy(value) for name, value in vars(app).items()}
        self._rulesets, self._words = dict(RULESETS), {role: list(each) for role, each in VOCABULARY.items()}

    def __call__(self, *from_the_guide, **sources):
        folder = self._folders.mktemp("data")
        write(folder, {f"plugins/{name}.py": self.guide[f"plugins/{name}.py"] for name in from_the_guide})
        write(folder, {f"plugins/{name}.py": textwrap.dedent(source) for name, source in sources.items()})
        self._game.has_plugins = True
        plugins.load(app, Site(folder))
        self._refresh()

    def remove_all(self):
        vars(app).update({name: copy.copy(value) for name, value in self._app.items()})
        app.listeners = {event: list(each) for event, each in self._listeners.items()}
        RULESETS.clear()
        RULESETS.update(self._rulesets)
        VOCABULARY.update({role: list(each) for role, each in self._words.items()})
        for name in [each for each in sys.modules if each.startswith("plugins.")]:
            del sys.modules[name]
        self._refresh()

    def _refresh(self):
        for cached in (verbs.shared, verbs.of_ruleset):
            cached.cache_clear()
        cmdhandler._CMDSET_MERGE_CACHE.clear()
        transactions.clear_caches()
        importlib.reload(importlib.import_module("server.web.urls"))
        clear_url_caches()


@pytest.fixture
def install(game, tmp_path_factory):
    installer = Installer(game, tmp_path_factory)
    yield installer
    installer.remove_all()
