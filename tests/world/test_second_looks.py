"""The second look, and the staged facts that it undoes."""

import pytest

from tests.game.table import rounds
from tests.world.conftest import stands
from world.models import ConflictRow, Fact

pytestmark = pytest.mark.slow


@pytest.fixture
def away(game, cy):
    """Cy is in the lobby, and sees nothing."""
    game.admin.does("tune timer.support = 0")
    cy.does("home")


@pytest.fixture
def thrown(away, contest):
    """Ann has challenged her friend Bob and lost on purpose, so his one die has locked fact 1 for sixty days."""
    contest("rrr")


@pytest.fixture
def di(game):
    return game.player("Di", "city", "chargen/quick bruiser", "home")


def dice(player):
    return [side["dice"] for side in player.conflict["sides"]]


def roll_at_the_end(game, player, winners, sizes=None):
    drawn = [face for each in player.conflict["rolls"] for face in each["faces"]]
    game.load_dice(drawn + rounds(winners, *(sizes or dice(player))))
    game.wait("3d")


def test_a_thrown_roll_leaves_its_author_only_the_dice_that_won_it(game, ann, bob, cy, thrown):
    assert "took part" in ann.cannot("appeal 1") and "challenge fact 1" in cy.does("fact 1")
    bob.does("block Cy")
    cy.does("challenge fact 1/social = You stink.", "fight")
    expected = {"appeals": 1, "phase": "bidding", "pace": "slow", "attribute": "physical"}
    assert cy.conflict.items() >= expected.items() and dice(cy) == [6, 1] and "stink" not in bob.read()
    roll_at_the_end(game, cy, "aaa")
    assert "Fact 1 is overturned" in cy.read() and not stands(cy, 1) and Fact.objects.count() == 1


def test_an_author_raises_with_other_traits_and_loses_none(game, ann, bob, cy, away, roll):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = No.")
    bob.does("bid Brawler")
    ann.does("bid Climber")
    roll("rrr", ann, bob)
    cy.does("appeal 1", "fight")
    assert dice(cy) == [6, 2] and "bid already" in bob.cannot("bid Brawler")
    bob.does("fight")
    assert dice(cy) == [6, 6] and not bob.traits("staked") and cy.conflict["phase"] == "bidding"
    assert "had your say" in ann("scene/join 1", "support Cy = Climber")
    roll_at_the_end(game, cy, "aaa")
    assert not stands(cy, 1) and not bob.traits("lost")


def test_a_denial_that_loses_costs_its_bids_and_is_the_last(game, bob, cy, di, thrown):
    lock = Fact.objects.get().locked_until
    cy.does("appeal 1", "fight")
    bob.does("fight")
    roll_at_the_end(game, cy, "rrr")
    assert "Cy loses" in cy.read() and stands(cy, 1) and Fact.objects.get().locked_until == lock
    assert "past objection" in di.cannot("appeal 1")


def test_a_friends_sham_stops_nobody(game, bob, cy, di, thrown):
    cy.does("appeal 1", "bid Brawler, Iron Jaw", "ready")
    bob.does("fight")
    for line in ("concede", "extend"):
        assert "second look" in bob.cannot(line) + cy.cannot(line)
    game.wait("71h")
    di.does("appeal 1", "fight")
    assert di.conflict["sides"][0]["name"] == "Di" and dice(di) == [7, 6] and di.conflict["seconds"] <= 3600
    game.load_dice(rounds("rrr", 7, 6))
    game.wait("1h")
    assert len(di.traits("lost")) == 5 and cy.traits("lost") == ["Brawler"] and not cy.traits("staked")


def test_one_that_opens_late_still_has_a_slow_step(game, cy, thrown):
    game.wait("71h")
    cy.does("appeal 1", "fight")
    game.wait("23h")
    assert cy.conflict["phase"] == "bidding"
    game.load_dice(rounds("aaa", 6, 1))
    game.wait("1h")
    assert cy.conflict["phase"] == "closed"


@pytest.mark.parametrize(
    "how", ["before one friend", "conceded", "in private", "across a block", "changed since"]
)
def test_choosing_an_audience_keeps_nobody_from_denying_it(game, ann, bob, cy, away, how):
    if how == "in private":
        bob.does("scene/start Aside", "scene/invite Ann")
        ann.does("scene/join 1")
    if how == "across a block":
        cy.does("city")
        bob.does("block Cy")
    bob.does("pose coughs." if how == "in private" else "narrate The bank is mine.")
    if how in ("conceded", "in private"):
        ann.does("challenge Bob/physical = The bank is mine.")
        bob.does("concede")
    game.wait("30m")
    if how == "in private":
        game.wait("9d")
        ann.does("fact/reveal 1")
        bob.does("fact/reveal 1")
    if how == "changed since":
        bob.does("narrate/change 1 = I paint it.")
        game.wait("30m")
    cy.does("challenge fact 1")
    assert cy.conflict["sides"][0]["stakes"] == "Not so: The bank is mine."


def test_a_silent_author_counters_with_their_best_and_bids_by_their_orders(game, bob, cy, away, settled):
    settled(bob, "The bank is mine.")
    bob.does("orders 2")
    bob.leave()
    cy.does("challenge fact 1/social", "fight")
    game.load_dice([2])
    game.wait("1d")
    assert cy.conflict["attribute"] == "physical"
    roll_at_the_end(game, cy, "aaa", (6, 3))
    assert dice(cy) == [6, 3] and not stands(cy, 1)


def test_whoever_watched_a_fair_win_or_a_narration_has_had_their_chance(game, ann, bob, cy, roll, settled):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = No.")
    bob.does("agree")
    ann.does("bid Climber")
    cy.does("pass")
    roll("rrr", ann, bob)
    settled(bob, "It rains.")
    for number in (1, 2):
        assert "watched" in cy.cannot(f"appeal {number}") and "challenge fact" not in cy.does(
            f"fact {number}"
        )


def test_a_member_who_never_read_a_slow_scene_did_not_watch(game, ann, bob, cy):
    ann.does("scene/start Tea", "scene/pace slow", "scene/open")
    for each in (bob, cy):
        each.does("scene/join 1")
    cy.leave()
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = No.", "fight")
    bob.does("fight")
    game.wait("1d")
    cy = game.login("Cy")
    cy.does("appeal 1")


def test_a_fact_that_is_changed_back_while_its_winner_is_away_is_restored(game, ann, bob):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("concede")
    ann.leave()
    game.wait("1d")
    bob.does("narrate/change 1 = The vault is shut again.")
    game.wait("30m")
    ann = game.login("Ann")
    assert "Fact 2 changes your fact 1" in ann.greeting
    ann.does("challenge fact 2/stealth", "fight")
    assert "being contested" in bob.cannot("narrate/change 2 = It is welded.")
    bob.does("fight")
    roll_at_the_end(game, ann, "aaa")
    assert "fact 1 stands again" in ann.read() and stands(ann, 1) and not stands(ann, 2)


def test_an_account_denies_three_at_once(game, bob, cy, away):
    bob.does(*(f"narrate Lamp {number} is lit." for number in range(4)))
    game.wait("30m")
    cy.does("appeal 1", "appeal 2", "appeal 3")
    assert "the most" in cy.cannot("appeal 4") and "already" in cy.cannot("appeal 3")


def test_one_that_is_cancelled_can_be_opened_again(game, cy, di, thrown):
    cy.does("appeal 1")
    di.does("appeal 1", "fight")
    game.wait("71h")
    game.admin.does("destroy/force Cy")
    game.wait("23h")
    assert not di.traits("staked")
    di.does("appeal 1")


@pytest.mark.parametrize("line", ["fact/void 1 = No.", "fact/lock 1"])
def test_it_ends_at_no_cost_if_staff_settle_the_fact(game, cy, thrown, line):
    cy.does("appeal 1", "fight")
    game.admin.does(line)
    assert not ConflictRow.objects.filter(is_open=True).exists() and not cy.traits("staked")
    cy.cannot("appeal 1")


def test_deleting_the_author_shields_nothing(game, cy, thrown):
    game.admin.does("destroy/force Bob")
    assert "unopposed" in cy.does("appeal 1") and not stands(cy, 1)
