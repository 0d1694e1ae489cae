"""What the players of a 0.2.0 game chose, and what they had left open, after the upgrade. 0.2.0.txt is their play."""

import gzip
import sqlite3
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.harness import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    stored = Path(__file__).with_name("0.2.0.sqlite3.gz").read_bytes()
    (data / "sayso.sqlite3").write_bytes(gzip.decompress(stored))
    server = Server(data, env={})
    try:
        server.start()
        with closing(sqlite3.connect(data / "sayso.sqlite3")) as upgraded:  # before any login takes them
            server.notices = str(upgraded.execute("SELECT screen FROM world_notice").fetchall())
        yield server
        assert "Traceback" not in server.log()
    finally:
        server.stop()


def page(server, path):
    """A page as a stranger sees it, or None if there is none."""
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with browser.open(f"http://127.0.0.1:{server.port + 1}{path}") as served:
            return served.read().decode()
    except urllib.error.HTTPError as error:
        assert error.code == 404, path
        return None


def test_exactly_what_was_published_still_is(server):
    assert [number for number in range(1, 6) if page(server, f"/scenes/{number}/")] == [2]
    assert [number for number in (1, 2) if page(server, f"/logs/{number}/")] == [1]
    assert "throws confetti" in page(server, "/scenes/2/") and "buys pears" in page(server, "/logs/1/")


def test_consents_and_take_downs_are_kept(server):
    cy, di = server.login("Cy"), server.login("Di")
    assert "Staff took" in cy.do("scene/publish 4")
    assert "on the web" in di.do("scene/publish 3") and "on the web" in di.do("log/publish 2")
    for line in ("scene/unpublish 3", "log/unpublish 2"):
        di.do(line)
    assert not page(server, "/scenes/3/") and not page(server, "/logs/2/")


def test_a_private_scenes_facts_stay_public_with_their_conflicts(server):
    assert "floods each spring" in page(server, "/facts/8/")
    assert "The cellar door is iron." in page(server, "/conflicts/2/")


def test_the_rest_of_a_private_scene_is_withdrawn(server):
    assert page(server, "/conflicts/1/") is None
    assert "kisses" in server.login("Bob").do("conflict 1")
    assert "private scene" in server.login("Cy").do("conflict 1")
    subjects = page(server, "/subjects/")
    assert "Drummer" in subjects and "Whisperer" not in subjects


def test_a_narration_that_was_pending_in_private_becomes_a_secret(server):
    with closing(sqlite3.connect(server.data / "sayso.sqlite3")) as stored:
        found = stored.execute("SELECT is_secret FROM world_statement WHERE text LIKE 'Poison%'").fetchall()
    assert found == [(1,)]


def test_an_earlier_purge_is_finished(server):
    cy = server.login("Cy")
    cy.repeat_until_gone("channels", "Zorch")
    assert "Reported by Cy" not in page(server, "/facts/7/")


def test_an_open_appeal_is_cancelled_at_no_cost_and_its_fact_has_a_second_look(server):
    bob = server.login("Bob")
    assert "cancelled" in server.login("Ann").do("conflict 4") and "challenge fact 10" in bob.do("fact 10")
    with closing(sqlite3.connect(server.data / "sayso.sqlite3")) as stored:
        assert not stored.execute(
            """SELECT 1 FROM world_sheetrow WHERE document LIKE '%"conflict":4%'"""
        ).fetchall()
    assert "over fact 10 is cancelled" in server.notices
    assert "denies" in bob.do("challenge fact 10")


def test_an_open_question_is_a_citation_with_its_answers_and_a_questioned_veto_stands(server):
    cy = server.login("Cy")
    assert "1 answer so far" in (questions := cy.do("questions")) and "Question 2" not in questions
    assert "(Vetoed.)" in page(server, "/facts/6/") and "vetoed by" in page(server, "/facts/6/")
