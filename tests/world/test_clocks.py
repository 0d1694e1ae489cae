"""A system's clock that is wrong, and a host that is suspended."""

import pytest

from game.clock import DAY, HOUR, MINUTE
from world.core import clock
from world.models import Ban, ChannelLine, ConflictRow

MONTH = 30 * DAY


def readings():
    return clock.now(), clock.uptime(), clock.wall()


def since(before):
    return pytest.approx([after - each for each, after in zip(before, readings(), strict=True)], abs=0.01)


def restart(game):
    clock.heartbeat(force=True)
    with game.committing():
        clock.resume()


@pytest.mark.parametrize("error", [MONTH, -MONTH])
def test_a_clock_that_is_wrong_for_a_minute_changes_nothing(game, ann, bob, cy, error):
    game.admin.does("ban Cy for 2 days = Cooling off.", "pub Hello.")
    ann.does("attack Bob/physical")
    before = readings()
    game.clock_error = error
    game.wait("1m")
    assert f"30 days {'ahead of' if error > 0 else 'behind'} the game's" in game.admin.read()
    assert "clock/accept" in game.login("admin").greeting
    assert "clock" not in ann.read() + game.login("Ann").greeting
    game.clock_error = 0
    game.wait("1m")
    assert "agrees with the game's again" in game.admin.read()
    assert since(before) == [2 * MINUTE] * 3
    assert (
        Ban.objects.exists()
        and ChannelLine.objects.exists()
        and ConflictRow.objects.get().due > clock.uptime()
    )
    assert "nothing to accept" in game.admin.cannot("clock/accept")


@pytest.mark.parametrize("error", [MONTH, -MONTH])
def test_a_start_with_a_wrong_clock_goes_on_from_the_last_heartbeat(game, error):
    clock.heartbeat(force=True)
    before = readings()
    game.clock_error = error
    with game.committing():
        clock.resume()
    game.wait("1m")
    assert since(before) == [65, 60, 65]
    game.clock_error = 0
    restart(game)
    game.wait("1m")
    assert since(before) == [130, 120, 130] and clock.gap() is None


def test_a_clock_that_stays_wrong_gives_only_its_date_and_its_correction_blocks_nobody(game, ann, bob, cy):
    admin = game.admin
    admin.does("ban Cy for 3 days = Cooling off.")
    before = readings()
    game.clock_error = MONTH
    game.tick()
    admin.leave()
    game.wait("1 day")
    assert since(before) == [DAY, DAY, DAY + MONTH]
    assert Ban.objects.get().until - clock.wall() == pytest.approx(2 * DAY)
    admin = game.login("admin")
    assert "has taken its date" in admin.greeting

    admin.does("mute Ann = 2 hours")
    game.clock_error = 0
    game.tick()
    game.wait("1h")
    assert since(before) == [DAY + HOUR] * 3
    assert "1 hour more" in ann.cannot("say Hello.")
    game.wait("1h")
    ann.does("say Hello.")


@pytest.mark.parametrize(("days", "typed", "passed"), [(3, "", 3), (30, "", 0), (30, "clock/accept", 30)])
def test_a_long_time_down_counts_once_it_is_believed(game, days, typed, passed):
    admin, before = game.admin, readings()
    game.time += days * DAY
    with game.committing():
        clock.resume()
    assert "down for that long" in admin.read() and since(before) == [5, 0, 5]
    if typed:
        assert "counts as passed" in admin.does(typed)
    game.wait("1 day")
    assert since(before) == [DAY + (passed * DAY or 5), DAY, DAY + days * DAY]


def test_a_suspended_host_lets_game_time_pass_and_holds_deadlines(game):
    admin, before = game.admin, readings()
    game.asleep = MONTH
    game.wait("30 days")
    assert since(before) == [MONTH, 0, MONTH] and "clock" not in admin.read()
