"""The record and the guards in office and feegle."""

import pytest

from world.models import Fact

pytestmark = pytest.mark.slow


@pytest.fixture
def boss(game):
    return game.player("Meg", "office", "chargen/quick manager")


@pytest.fixture
def clerk(game):
    return game.player("Joe", "office", "chargen/quick employee")


@pytest.fixture(params=["office", "chalk"])
def pair(request, game):
    """Bob has narrated, and Ann has challenged it."""
    ann, bob = (game.player(name, request.param, "chargen/quick") for name in ("Ann", "Bob"))
    bob.does("narrate The kettle is mine.")
    ann.does("challenge Bob = The kettle is everyone's.")
    return ann, bob


def test_the_winners_version_is_written_with_the_shortest_lock(game, pair):
    ann, bob = pair
    ann.does("fight")
    bob.does("fight")
    game.wait("10m")  # for anyone who might have helped
    fact = Fact.objects.get()
    assert (
        fact.text
        == {"Ann": "The kettle is everyone's.", "Bob": "The kettle is mine."}[ann.conflict["winner"]]
    )
    assert fact.locked_until - fact.made == 86400
    assert "past objection" in game.player("Cy", "city", "chargen/quick").cannot("appeal 1")


@pytest.mark.parametrize("is_silent", [False, True])
def test_refusing_the_challenge_withdraws_the_narration(game, pair, is_silent):
    ann, bob = pair
    if not is_silent:
        bob.does("refuse")
    game.wait("10m")
    game.wait("1h")
    assert "withdraws the narration" in ann.read() and not Fact.objects.exists()


def test_a_fact_is_changed_only_where_it_was_made(game, ann, clerk, settled):
    settled(clerk, "The kettle is mine.")
    assert "made in office" in ann.cannot("narrate/change 1 = The kettle is stolen.")
    clerk.does("narrate/change 1 = The kettle is broken.")


def test_a_pose_is_no_claim_in_the_office(boss, clerk):
    clerk.does("pose sulks.")
    boss.does("challenge Joe/loyalty = You work the weekend.")
    assert [side["stakes"] for side in boss.conflict["sides"]] == ["You work the weekend.", ""]


def test_an_employee_cannot_be_drained_twice_unless_they_agree_or_strike_back(game, boss, clerk):
    game.load_dice([6] * 8 + [1] * 12)
    boss.does("challenge Joe/productivity = You work the weekend.", "fight")
    clerk.does("concede")
    assert "narrate You work the weekend." in boss.does("inflict 1")
    assert "only if Joe agrees" in boss.does("challenge Joe/teamwork")
    boss.does("fight")
    game.wait("10m")
    assert clerk.sheet["soul"] == 9 and "asked them within the hour" in boss.cannot("challenge Joe/teamwork")
    clerk.does("narrate I take a long lunch.")
    assert "agrees" not in boss.does("challenge Joe/teamwork = You do not.")
    clerk.does("refuse", "challenge Meg/charm", "concede")
    game.wait("10m")
    assert "agrees" not in boss.does("challenge Joe/teamwork")


def test_a_dm_calls_for_as_many_rolls_as_the_evening_needs(game):
    dm, rob = game.player("Dee", "chalk"), game.player("Rob", "chalk", "chargen/quick")
    for _ in range(8):
        assert "within the hour" not in dm.does("wailey Rob/2 = The dog wakes.")
        rob.does("refuse")
    dm.does("wailey Rob/2 = The dog wakes.")
    assert "no dice to choose" in dm.cannot("fight") and "success" in rob.does("fight")


def test_challenges_to_narrations_cannot_drain_an_employee_either(game, boss, clerk):
    for aptitude in ("productivity", "teamwork"):
        clerk.does("narrate I take a long lunch.")
        boss.does(f"challenge Joe/{aptitude} = You do not.")
        said = clerk.does("concede")
        boss("inflict 1")
    assert "loses none now" in said and clerk.sheet["soul"] == 9


def test_a_block_after_a_narration_does_not_shield_it(game, boss, clerk):
    clerk.does("narrate I own the company.")
    game.wait("1m")
    clerk.does("block Meg")
    assert "Not so: I own" in boss.does("challenge Joe = You stink.") and "stink" not in clerk.read()
