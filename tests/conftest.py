import gc
from unittest.mock import patch

import evennia
import pytest
from hypothesis import HealthCheck, settings
from pytest_django.plugin import blocking_manager_key

pytest_plugins = ["tests.e2e.fixtures"]
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.stage", "tests.game.table")


def pytest_sessionstart(session):
    """Importing Evennia reads a setting from the database, which does not exist yet."""
    unset = patch("evennia.server.manager.ServerConfigManager.conf", return_value=0)
    with unset, session.config.stash[blocking_manager_key].unblock():
        evennia._init()


def pytest_collection_modifyitems(items):
    """Start the tests that wait on real servers first, so that quick ones fill the end and no process sits idle."""
    items.sort(key=lambda each: each.path.parent.name not in ("e2e", "browser"))


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    from django.db import connection

    from commands.manual.index import is_game_verb
    from game import worldfile
    from tests import database
    from tests.stage import PASSWORD, forget_everything
    from world.worldfiles import starter

    with django_db_blocker.unblock():
        if connection.vendor == "sqlite":
            database.migrate_sqlite()
        else:
            request.getfixturevalue("django_db_setup")
        world = worldfile.read(starter.WORLD.read_bytes(), is_game_verb)
        world.facts, world.subjects = [], {}  # so that each test begins with an empty ledger
        starter.create(world, PASSWORD)
    forget_everything()
    gc.freeze()  # what is loaded by now stays, and looking through it again slows every test


@pytest.fixture
def game(db, monkeypatch, caplog):
    """The starter world, played through real commands with no sockets. Nothing may be logged as an error."""
    from tests.stage import Game, forget_everything, number_from_the_start

    number_from_the_start()
    game = Game(monkeypatch)
    yield game
    forget_everything()
    errors = [each for each in caplog.get_records("call") if each.levelname == "ERROR"]
    assert game.expects_errors or not errors, errors[0].exc_text
