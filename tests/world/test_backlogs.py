"""Long work is done a slice at a time, and commands are taken between the slices."""

import re

import pytest

from world.characters import sheets
from world.core import ticker
from world.models import ConflictRow, Fact, Purge, SheetRow
from world.staff import tuning


@pytest.fixture
def slow(monkeypatch):
    """Each row takes a whole slice."""
    monkeypatch.setattr("world.staff.purging._ROWS_A_STEP", 1)
    return lambda: monkeypatch.setattr(ticker, "SLICE", 0)


def test_a_purge_bans_at_once_and_the_ticker_finishes_it(game, ann, bob, contest, settled, slow):
    contest("aaa")
    for number in range(4):
        settled(bob, f"Spam number {number}.")
    slow()
    game.admin.does("purge/confirm Bob = Spam.")
    standing = Fact.objects.filter(author_name="Bob", status="stands")
    assert standing.count() == 4
    game.connect().cannot("connect Bob orchid-lamp-42")

    game.time += 1
    with game.committing():
        between_steps = {standing.count() for _ in ticker.steps(1)}
    assert between_steps == {4, 3, 2, 1, 0}
    assert Purge.objects.get().is_done
    assert "The vault is shut." not in ConflictRow.objects.get().document


def test_a_rate_waits_for_a_long_backlog_and_another_setting_does_not(game, ann, bob, cy, slow, monkeypatch):
    def recover(key, real=sheets.recover):
        game.time += 1
        real(key)

    slow()
    monkeypatch.setattr(sheets, "recover", recover)
    monkeypatch.setattr(tuning, "_FEW", 0)
    SheetRow.objects.update(due=0)
    assert "still recovering" in game.admin.cannot("tune rocket.recovery.trait = 30m")
    SheetRow.objects.update(due=0)
    game.admin.does("tune game.name = Rain")
    with game.committing():
        list(ticker.steps(60))
    game.admin.does("tune rocket.recovery.trait = 30m")


def test_hours_are_struck_in_order_across_slices(game, bea, slow):
    bea.does(*(f'trigger/add here = on hour {hour} then emit "Bong {hour}."' for hour in (10, 11, 12)))
    slow()
    game.admin.does("clock/advance 5 hours")
    at_once = bea.read()
    assert at_once.count("Bong") <= 1
    with game.committing():
        list(ticker.steps(1))
    assert re.findall(r"Bong (\d+)", at_once + bea.read()) == ["10", "11", "12"]
