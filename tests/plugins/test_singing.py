"""The manual's new verb is one row and one command, and the rest of the game follows."""

import json

import pytest

from server.web.client import dispatch
from tests.crawl import whole_site
from world.roleplay import line_kinds

SUNG = 'Ann sings, "Oh, the tram!"'


@pytest.fixture(autouse=True)
def singing(install, monkeypatch):
    monkeypatch.setattr(line_kinds, "KINDS", dict(line_kinds.KINDS))
    install("singing")


def test_it_is_in_logs_and_stories_and_can_be_edited(ann, bob):
    ann.does("log/start Night", "sing Oh, the bus!", "pose/edit bus = tram", "log/stop", "log/publish")
    assert SUNG in bob.does("recap") and SUNG in bob.does("log 1")
    ann.does("scene/start Opera", "sing Oh, the tram!")
    assert SUNG in ann.does("scene/read")


def test_the_browser_offers_it(ann, bob):
    for name, values in (("story", {}), ("speak", {"way": "sing", "text": "Oh, the tram!"})):
        dispatch.take(ann.session, json.dumps({"id": name, "name": name, "values": {"scene": 0, **values}}))
        if name == "story":
            assert "Sing" in [each["label"] for each in ann.state["receipt"]["answer"]["ways"]]
    assert SUNG in bob.read()


@pytest.mark.slow
def test_it_obeys_mutes_and_purges(game, ann, bob):
    ann.does("log/start Night", "sing Grobnak!", "log/stop", "log/publish")
    assert "Grobnak" in whole_site()
    game.admin.does("mute Ann = 1h")
    assert "muted" in ann.cannot("sing More!")
    game.admin.does("purge/confirm Ann = Spam.")
    assert "Grobnak" not in whole_site() + bob.does("recap")
