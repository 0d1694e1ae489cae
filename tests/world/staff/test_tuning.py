import pytest

from game.clock import HOUR
from world.core import clock, transactions
from world.models import Tuned


@pytest.mark.parametrize(
    "line",
    [
        "tune clock.speed = nan",
        "tune clock.speed = -1",
        "tune timer.step = 0s",
        "tune timer.step = soon",
        "tune rocket.sheet.traits = 99",
        "tune rocket.lethal = maybe",
        "tune rocket.lock = 1d",
        "tune nothing = 1",
        "tune timer.step =",
        "clock/advance -1h",
        "clock/advance 0s",
    ],
)
def test_a_bad_value_changes_nothing(game, line):
    before = clock.now()
    game.admin.cannot(line)
    game.admin.mistypes("clock/rewind 1h")
    assert (Tuned.objects.count(), clock.now()) == (0, before)


@pytest.mark.parametrize(
    "line",
    [
        "tune",
        "@tune clock.speed = 2",
        "clock/advance 1h",
        "sheet/set Ann/physical = A",
        "fact/void 1 = x",
        "conflict/cancel 1 = x",
    ],
)
def test_a_staff_verb_from_a_player_is_refused(ann, line):
    assert "is for staff" in ann.cannot(line)


def test_a_change_is_kept_and_logged_with_who_when_old_and_new(game):
    game.admin.does("tune timer.step = 90s")
    transactions.clear_caches()
    assert "1 minute 30 seconds" in game.admin.does("tune timer.step")
    history = game.admin.does("tune/reset timer.step", "tune/history")
    assert (
        f"{clock.stamp(game.time)}  admin  tune timer.step: from 10 minutes to 1 minute 30 seconds" in history
    )
    assert "from 1 minute 30 seconds to 10 minutes" in history


def test_a_shorter_rate_brings_back_at_once_what_it_makes_due(game, contest, ann):
    contest("rrr", trait="all")
    game.wait("25m")
    game.admin.does("tune rocket.recovery.trait = 10m")
    assert ann.read().count("is back.") == 2
    assert [each["returns"] for each in ann.state["sheet"]["traits"] if each["returns"]] == [
        pytest.approx(clock.now() + 300)
    ]


def test_the_clock_never_jumps_when_its_speed_changes(game, ann):
    start = clock.now()
    game.admin.does("tune clock.speed = 60")
    assert ann.state["clock"] == {"now": pytest.approx(start), "speed": 60}
    game.wait("1m")
    game.admin.does("tune clock.speed = 0")
    game.wait("1d")
    assert clock.now() == pytest.approx(start + HOUR)


def test_the_clock_does_not_go_back_with_the_systems_clock(game):
    game.wait("1h")
    before = clock.now()
    game.clock_error = -600
    assert clock.now() == before
