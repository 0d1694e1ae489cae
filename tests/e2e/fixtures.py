"""One real server serves every test that need not kill it. Each test uses names of its own."""

import fcntl
import itertools
import json
import os
import shutil
import uuid

import pytest

from tests import database
from tests.e2e.harness import Server

POSTGRES = os.environ.get("SAYSO_TEST_DATABASE_URL", "")
_numbers = itertools.count(2)


@pytest.fixture(scope="session")
def databases():
    """Makes PostgreSQL databases, when the tests are run on it, and drops them at the end."""
    made = []

    def administer(statement):
        import psycopg

        with psycopg.connect(POSTGRES, autocommit=True) as connection:
            connection.execute(statement)

    def make(like=None):
        if not POSTGRES:
            return {}
        made.append(f"sayso_{uuid.uuid4().hex}")
        template = f" TEMPLATE {like['SAYSO_DATABASE_URL'].rpartition('/')[2]}" if like else ""
        administer(f"CREATE DATABASE {made[-1]}{template}")
        if like and os.environ.get("SAYSO_TEST_PG_CTL"):
            administer("CHECKPOINT")  # or a crash before the next one puts the copy's sequences back
        return {"SAYSO_DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{made[-1]}"}

    yield make
    for name in made:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def first_start(request, tmp_path_factory, databases, worker_id):
    """A game that has been started once and stopped. Copying it is quicker than migrating again.

    On SQLite, the first of the test processes to want it makes it for them all. The quick tests start it on
    tables that are made already.
    """
    own = tmp_path_factory.getbasetemp()
    folder = own if POSTGRES or worker_id == "master" else own.parent
    server = Server(folder / "first-game", env=databases())
    with (folder / "first-start.json").open("a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        record.seek(0)
        if made := record.read():
            vars(server).update(json.loads(made))
        else:
            if not POSTGRES and not (
                request.config.getoption("all") or request.config.getoption("file_or_dir")
            ):
                request.getfixturevalue("starter_world")
                server.data.mkdir()
                shutil.copy(database.migrated_file(), server.data / "sayso.sqlite3")
            _start_and_stop(server)
            json.dump({name: getattr(server, name) for name in ("port", "printed", "status")}, record)
    return server


def _start_and_stop(server):
    server.start()
    try:
        admin = server.login("admin")
        for setting in ("limit.signups = 0", "limit.commands = 0"):
            admin.do(f"tune {setting}")
        admin.close()
    finally:
        server.status = server.stop()


@pytest.fixture(scope="session")
def copy_of_game(tmp_path_factory, first_start, databases):
    def copy(*args, **options):
        data = tmp_path_factory.mktemp("game") / "data"
        shutil.copytree(first_start.data, data)
        return Server(data, *args, env=databases(like=first_start.env), **options)

    return copy


@pytest.fixture
def own_server(copy_of_game):
    """Makes servers, not yet started, for a test that stops, kills or configures one."""
    made = []
    yield lambda *args, **options: made.append(copy_of_game(*args, **options)) or made[-1]
    for each in made:
        each.stop()


@pytest.fixture(scope="session")
def shared_server(copy_of_game):
    server = copy_of_game()
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.hang_up()
    assert "Traceback" not in shared_server.log()


@pytest.fixture
def admin(server):
    return server.login("admin")


@pytest.fixture
def fresh():
    """A name that no other test has used."""
    return lambda stem: f"{stem}{next(_numbers)}".replace("1", "x").replace("0", "z")
