"""`sayso database move`, on a played game and a real PostgreSQL."""

import signal
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from server import tables
from tests.e2e.fixtures import POSTGRES
from tests.e2e.harness import Server, run, sayso

on_postgres = pytest.mark.skipif(not POSTGRES, reason="it is about PostgreSQL")


@pytest.fixture
def played(own_server):
    """A stopped game, with a fact, a deleted letter and an open conflict."""
    server = own_server().start()
    ann, bob = (server.player(name, "city", "chargen/quick") for name in ("Ann", "Bob"))
    server.login("admin").do("fact/add The lantern of 東京\\N is lit.%r%tIt has a tab.")
    for line in ("scene/start Tea", "scene/pace slow", "scene/invite Bob", "narrate The vault is shut."):
        ann.do(line)
    for line in ("scene/join 1", "scene 1", "challenge Ann/stealth = The vault is open."):
        bob.do(line)
    for player, line in ((ann, "agree"), (bob, "bid all"), (bob, "ready")):
        player.do(line)
    assert bob.conflict["phase"] == "bidding"
    server.stop()
    return server


def move(server, url):
    return run("database", "move", url, "--data", server.data, env=server.env)


def refusal_to_start(server, env):
    status, output = run("--data", server.data, "--port", server.port, env=env)
    assert status != 0, output
    return output


@on_postgres
def test_a_game_moves_to_sqlite_and_back_and_plays_on(played, databases):
    first = played.env
    status, output = move(played, "sqlite")
    assert status == 0 and "each table is the same as its source" in output, output
    assert "is not empty" in move(played, "sqlite")[1]

    played.env = {}
    ann = played.start().login("Ann")
    assert "東京\\N" in ann.do("facts lantern") and "is written" in played.login("admin").do(
        "fact/add A new lantern."
    )
    assert "Stop it" in move(played, first["SAYSO_DATABASE_URL"])[1]
    played.stop()
    assert "last played on SQLite" in refusal_to_start(played, first)
    assert "is not empty" in move(played, first["SAYSO_DATABASE_URL"])[1]

    second, before = databases(), (played.data / "sayso.sqlite3").read_bytes()
    with sayso("database", "move", second["SAYSO_DATABASE_URL"], "--data", played.data) as killed:
        assert any("Comparing" in line for line in killed.stdout)
        killed.send_signal(signal.SIGKILL)
    assert "unfinished copy" in refusal_to_start(played, second)
    status, output = move(played, second["SAYSO_DATABASE_URL"])
    assert status == 0 and (played.data / "sayso.sqlite3").read_bytes() == before, output

    played.env = second
    ann, cy = played.start().login("Ann"), played.player("Cy", "city", "chargen/quick")
    for line in ("scene 1", "bid all"):
        ann.do(line)
    assert "is written" in ann.do("ready")
    assert "A new lantern" in (found := cy.do("facts lantern")) and "東京" in found
    played.stop()
    assert "another game" in refusal_to_start(played, first)
    assert "last played on PostgreSQL" in refusal_to_start(played, {}) and "Traceback" not in played.log()


def test_a_target_that_makes_no_sense_is_refused(own_server):
    server = Server(own_server().data, env={})
    assert "postgresql://" in move(server, "mysql://127.0.0.1/sayso")[1]
    for password in ("pa[ss", "se%cret99", "a/b"):
        _, output = move(server, f"postgresql://sayso:{password}@127.0.0.1/sayso")
        assert "Percent-encode" in output and password not in output
    assert "set SAYSO_DATABASE_URL" in move(server, "sqlite")[1]


def test_copying_and_comparing_hold_few_rows_at_once_and_notice_one_change(tmp_path):
    columns = {"id": "int8", "words": "text"}
    with closing(sqlite3.connect(tmp_path / "a")) as one, closing(sqlite3.connect(tmp_path / "b")) as other:
        source, target = tables.Sqlite(one), tables.Sqlite(other)
        for each in (one, other):
            each.execute("CREATE TABLE lines (id, words)")
        source.insert("lines", columns, ((number, "word " * 200) for number in range(20_000)))
        tracemalloc.start()
        target.insert("lines", columns, source.rows("lines", columns))
        same = tables.fingerprint(source.rows("lines", columns), columns)
        assert tables.fingerprint(target.rows("lines", columns), columns) == same
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        other.execute("UPDATE lines SET words = 'other' WHERE id = 7")
        assert peak < 200_000 and tables.fingerprint(target.rows("lines", columns), columns) != same
