"""A login is done in parts, between which other players' commands run."""

import pytest

from game.screen import notice
from server.sessions import Sessions
from tests.stage import PASSWORD
from world.models import Notice
from world.stage import notify


@pytest.fixture
def put_off(ann, bob, monkeypatch):
    """The calls that wait for the reactor's next pass. Bob has left, and has something kept for him."""
    key = bob.id
    bob.leave()
    notify.tell_or_keep(key, notice("A parcel came."))
    calls = []
    monkeypatch.setattr(Sessions, "soon", lambda _, call: calls.append(call))
    return calls


def test_a_greeting_comes_a_part_at_a_time(game, put_off):
    back = game.connect()
    assert "parcel" not in back(f"connect Bob {PASSWORD}")
    while put_off:
        assert len(put_off) == 1
        put_off.pop()()
    assert "A parcel came." in back.read()


@pytest.mark.parametrize("line", ["connect Bob", "create Newt"])
def test_a_login_is_unfinished_until_its_last_part(game, put_off, monkeypatch, line):
    told = []
    monkeypatch.setattr(Sessions, "tell_if_unfinished", lambda _, session: told.append(session.is_unfinished))
    game.connect()(f"{line} {PASSWORD}")
    while put_off:
        assert told == [True]
        put_off.pop()()
    assert told == [True, False]


def test_what_was_kept_is_not_lost_by_hanging_up_during_the_greeting(game, put_off):
    back = game.connect()
    back(f"connect Bob {PASSWORD}")
    back.leave()
    while put_off:
        put_off.pop()()
    assert Notice.objects.filter(screen__contains="parcel").exists()
