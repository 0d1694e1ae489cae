"""A command reads no further into a long history than it must, and says how to see the rest."""

import re

import pytest
from django.test import Client

from server.web.views import scenes as scene_pages
from server.web.views import staff as staff_page
from tests.stage import PASSWORD
from world.core import audit


@pytest.fixture
def long_audit(game, monkeypatch):
    """Two entries with a rare word, further apart than one search reads."""
    monkeypatch.setattr(audit, "_MOST_SEARCHED", 10)
    for subject in ("zebra one", *["horse"] * 25, "zebra two"):
        audit.record("admin", "test", subject)


def test_an_audit_search_offers_to_look_further_until_it_has_read_everything(game, long_audit):
    screens = [game.admin.does("audit zebra")]
    while further := re.search(r"audit zebra = \d+", screens[-1]):
        screens.append(game.admin.does(further[0]))
    assert [re.findall(r"zebra (one|two)", each) for each in screens[:3]] == [["two"], [], ["one"]]
    assert "No entry matches so far" in screens[1]


def test_the_staff_page_looks_further_back_by_link(game, long_audit, monkeypatch):
    monkeypatch.setattr(staff_page, "_ENTRIES", 1)
    web = Client()
    web.post("/login/", {"name": "admin", "password": PASSWORD})
    first = web.get("/staff/").text
    by_link = web.get("/staff/" + re.search(r'href="(\?before=\d+)', first)[1]).text
    assert "zebra two" in first and "horse" not in first
    assert "horse" in by_link and "zebra two" not in by_link
    assert web.get("/staff/?before=x").status_code == 200


def test_a_long_scene_downloads_in_parts_that_hold_every_line_once(game, ann, monkeypatch):
    monkeypatch.setattr(scene_pages, "_LINES_A_DOWNLOAD", 3)
    ann.does("scene/start The Vault", *(f"say Line {number}." for number in range(5)))
    ann.does("scene/end", "scene/publish")
    links = re.findall(r'href="([^"]*\?part=\d)"', Client().get("/scenes/1/").text)
    for suffix in ("txt", "html"):
        parts = [Client().get(each).text for each in links if f".{suffix}" in each]
        assert re.findall(r"Line (\d)", "".join(parts)) == list("01234")
        assert "This is part 1 of 2." in parts[0]
