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


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests, as naming a path does")


def _uses_a_real_server(test):
    return test.path.parent.name in ("e2e", "browser")


def _is_slow(test):
    if _uses_a_real_server(test):
        return not test.get_closest_marker("quick")
    return bool(test.get_closest_marker("slow"))


def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests unless they were asked for.

    Start the longest and those that wait on real servers first, so that quick ones fill the end and no process sits idle.
    """
    if not config.getoption("all") and not config.getoption("file_or_dir"):
        config.hook.pytest_deselected(items=[each for each in items if _is_slow(each)])
        items[:] = [each for each in items if not _is_slow(each)]
    items.sort(key=lambda each: (each.path.name != "test_every_sample.py", not _uses_a_real_server(each)))


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("all") and not config.getoption("file_or_dir"):
        terminalreporter.write_line("These were the quick tests. `./run test --all` adds the slow ones.")


@pytest.fixture(scope="session")
def starter_world(django_db_modify_db_settings, django_db_blocker):
    """A copy of the database of a new game, whose ledger is empty."""
    from django.db import connection

    from game import worldfile
    from tests import database
    from tests.stage import PASSWORD, forget_everything
    from world.worldfiles import starter

    with django_db_blocker.unblock():
        if connection.vendor == "sqlite":
            database.migrate_sqlite()
        else:
            name = connection.settings_dict["NAME"]
            database.create_on_postgres()
        world = worldfile.read(starter.WORLD.read_bytes())
        world.facts = []
        world.subjects, world.groups, world.plots, world.roster, world.help = {}, {}, {}, {}, {}
        starter.create(world, PASSWORD)
        copy = database.copy()
    forget_everything()
    gc.set_threshold(50_000)
    gc.freeze()  # what is loaded by now stays, and looking through it again slows every test
    yield copy
    if connection.vendor != "sqlite":
        with django_db_blocker.unblock():
            connection.creation.destroy_test_db(name, verbosity=0)


@pytest.fixture
def game(starter_world, django_db_blocker, monkeypatch, caplog):
    """The starter world, played through real commands and commits, with no sockets. No error may be logged."""
    from django.db import connection

    from tests.stage import Game, forget_everything
    from tests.usual_players import UsualPlayers

    with django_db_blocker.unblock():
        starter_world.restore()
        game = Game(monkeypatch)
        game.usual_player = UsualPlayers(game, monkeypatch)
        with connection.execute_wrapper(game.usual_player.count_query):
            yield game
        forget_everything()
    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [each for each in records if each.levelname == "ERROR"]
    assert game.expects_errors or not errors, errors[0].exc_text
