"""A running game brings a world file in by slices, and gives up on one that keeps killing it."""

import itertools
from unittest.mock import DEFAULT, Mock

import pytest

from game import worldfile
from game.places import MOST_IN_ZONE
from world.core import settings, ticker
from world.models import ImportRequest
from world.stage import building, rooms
from world.worldfiles import exporting, handover, importing

pytestmark = pytest.mark.slow

CELLS = 5


def cells(number=CELLS, more=""):
    return "".join(
        f'[rooms.c{each}]\nname = "Cell {each}"\n{more}\n'
        f'exits = [{{ name = "onward", to = "c{(each + 1) % number}" }}]\n'
        for each in range(number)
    ).encode()


def made():
    return sum(name.startswith("Cell ") for name in rooms.names().values())


def is_in(data):
    return worldfile.read(data).rooms.items() <= exporting.export().rooms.items()


class Killed(BaseException):
    pass


@pytest.fixture
def hand_over(game, monkeypatch):
    """Each slice is one step. Returns an iterator that runs a tick at a time, until there is an answer."""
    monkeypatch.setattr(ticker, "SLICE", 0)

    def hand_over(data):
        request = ImportRequest.objects.create(prune=False, data=data, expires=game.time + 60)
        game.time += 2
        for count in itertools.count():
            assert count < 1000
            game.tick()
            request.refresh_from_db()
            if request.answer not in ImportRequest.UNANSWERED:
                return
            yield request

    return hand_over


def answer():
    return ImportRequest.objects.values_list("answer", flat=True).last()


def test_commands_are_answered_between_rooms_and_the_command_keeps_waiting(game, ann, hand_over):
    seen = set()
    for request in hand_over(cells()):
        assert "Ann" in ann.does("who") and request.expires > game.time
        seen.add(made())
        game.time += 20
    assert seen == set(range(CELLS + 1))
    assert "5 things added" in answer() and is_in(cells())


def test_what_is_built_during_an_import_is_kept(game, hand_over):
    ticks = hand_over(cells())
    next(each for each in ticks if made() == CELLS)
    game.admin.does("teleport Cell 4", "dig Tunnel = hole", "detail/set here/spoon = Bent.")
    list(ticks)
    assert sorted(game.admin.state["room"]["exits"]) == ["hole", "onward"]
    assert "Bent." in game.admin.does("look spoon")


def test_a_room_that_is_destroyed_meanwhile_stops_it_and_importing_again_finishes(game, hand_over):
    ticks = hand_over(cells())
    next(each for each in ticks if made() == CELLS)
    building.destroy(max(rooms.names()))
    list(ticks)
    assert "rooms.c4 was destroyed" in answer() and handover.PARTLY in answer()
    list(hand_over(cells()))
    assert is_in(cells())


def test_a_zone_that_would_overflow_is_refused_before_anything_is_written(game, hand_over):
    list(hand_over(b'[settings]\ngame.name = "New"\n' + cells(MOST_IN_ZONE + 1, 'zone = "jail"')))
    assert "which is the most" in answer()
    assert not made() and settings.rates()[settings.NAME] == "Sayso"


@pytest.mark.parametrize("kills", [1, 2])
def test_an_import_is_taken_up_after_one_crash_and_not_after_two(game, monkeypatch, kills):
    furnish = Mock(wraps=importing._furnish, side_effect=[DEFAULT, *[Killed] * kills, *[DEFAULT] * 99])
    monkeypatch.setattr(importing, "_furnish", furnish)
    ImportRequest.objects.create(prune=False, data=cells(), expires=game.time + 60)
    for _ in range(kills):
        with pytest.raises(Killed):
            game.wait("2s")
        handover._under_way.clear()  # as in a new process
    game.wait("2s")
    if kills == 1:
        assert "Imported" in answer() and is_in(cells()) and made() == CELLS
    else:
        assert "stopped twice" in answer() and furnish.call_count == 3
