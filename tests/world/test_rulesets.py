"""office and feegle through real commands, where they meet the world."""

import pytest

from world.conflicts import playing
from world.stage import building, rooms

pytestmark = pytest.mark.slow

PASTURE = "The High Pasture"


@pytest.fixture
def rob(game):
    return game.player("Rob", "chalk", "chargen/quick brawler")


@pytest.fixture
def dee(game):
    return game.player("Dee", "chalk")


def lose_to(game, rob, dee):
    game.load_dice([4, 5, 6, 1])
    dee.does("wailey Rob/1 = A dog.")
    rob.does("ready")


def test_the_room_decides_which_sheet_and_verbs_are_in_play(ann):
    assert "go 'chalk'" in ann.cannot("drink")
    ann.does("home", "office", "chargen/quick employee")
    assert "go 'city'" in ann.cannot("heist Bob = Van")
    assert "aptitude" in ann.does("help challenge")
    ann.does("home")
    assert ann.sheet["ruleset"] == "office"
    ann.does("city")
    assert ann.state["sheet"]["ruleset"] == "rocket"


def test_each_pool_is_shown_by_name_in_its_own_colour(rob):
    rob.does("verbose on")
    rob.does("try Lift the sheep.")
    colours = {each.label: each.colour for each in rob.last if getattr(each, "colour", "")}
    assert list(colours) == ["Willpower", "Drunkenness", "Wyrd", "Wailey"] and len(set(colours.values())) == 4
    assert [side["name"] for side in rob.conflict["sides"]] == ["Rob", "house"]
    assert "What dominates for Rob" in rob.does("odds")
    assert sum(rob.state["odds"]["dominance"].values()) == pytest.approx(1)


def test_others_really_see_a_changed_descriptor(game, rob, dee):
    lose_to(game, rob, dee)
    dee.does("consequence descriptor Soggy")
    assert "Soggy Rob" in dee.does("look")
    assert "Soggy Rob drips." in rob.does(":drips.")


@pytest.mark.parametrize("online", [True, False])
def test_fleeing_really_moves_him(game, rob, dee, online):
    lose_to(game, rob, dee)
    if not online:
        rob.leave()
    dee.does("consequence flee pasture")
    rob = rob if online else game.login("Rob")
    assert rooms.room_of(rob.id).name == PASTURE


def test_a_flight_that_fails_after_the_commit_is_retried_by_the_ticker(game, rob, dee, monkeypatch):
    lose_to(game, rob, dee)
    game.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(playing.rooms, "send_through", lambda *args: 1 / 0)
        dee.does("consequence flee pasture")
    assert rooms.room_of(rob.id).name != PASTURE
    game.tick()
    assert rooms.room_of(rob.id).name == PASTURE


def test_fleeing_is_not_offered_without_a_usable_exit(game, rob, dee):
    for way in rooms.exits(rooms.room_of(rob.id).id):
        building.set_locked(way.id, True)
    lose_to(game, rob, dee)
    assert "no exit to flee by" in dee.cannot("consequence flee")


def test_odds_compare_the_aptitudes_open_against_a_named_character(game):
    eve = game.player("Eve", "office", "chargen/quick employee")
    game.player("Meg", "office", "chargen/quick manager")
    eve.does("odds Meg")
    assert list(eve.last[1].rows[0]) == ["Charm", "6", "1", "over 99.9%", "5"]
    assert "damage cap is 5" in eve.does("challenge Meg charm", "odds")
    assert "must end first" in eve.cannot("sick")


def test_staff_set_any_rulesets_fields_beyond_the_budget_and_the_player_is_told(game):
    eve = game.player("Eve", "office", "chargen/quick employee")
    eve.leave()
    game.admin.does(
        "sheet/set Eve/rank = 5", "sheet/set Eve/charm = 7", "sheet/set Eve/soul = 0", "sheet/restore Eve"
    )
    game.admin.cannot("sheet/set Eve/soul = 11")
    eve = game.login("Eve")
    assert "rank on the office sheet is now 5" in eve.greeting
    assert (eve.sheet["rank"], eve.sheet["aptitudes"]["charm"], eve.sheet["soul"]) == (5, 7, 5)


@pytest.mark.parametrize("district", ["city", "office", "chalk"])
def test_each_district_can_be_played_alone_from_its_prompts(game, district):
    eve = game.player("Eve", district, "chargen/quick")
    eve.does(next(each.command for each in eve.last if hasattr(each, "command")))
    while eve.conflict["phase"] != "closed":
        option = eve.conflict["options"][0]
        eve.does(option["choices"][0]["command"] if option["choices"] else option["usage"])
    assert "Verified" in eve.does("verify")
    assert "sparring" in eve.does("history")


def test_he_flees_only_when_the_conflict_closes(game, rob, dee):
    game.load_dice([4, 4, 4, 6, 1])
    dee.does("wailey Rob/2 = A dog.")
    rob.does("ready")
    dee.does("consequence flee pasture")
    assert rooms.room_of(rob.id).name != PASTURE
    game.wait("10m")
    assert (rob.conflict["phase"], rooms.room_of(rob.id).name) == ("closed", PASTURE)


def test_cancelling_undoes_a_drink_and_a_consequence(game, rob, dee):
    before = rob.sheet
    game.load_dice([4, 4, 4, 4, 6, 1])
    dee.does("wailey Rob/2 = A dog.")
    rob.does("drink", "ready")
    dee.does("consequence crivens")
    game.admin.does(f"conflict/cancel {rob.conflict['id']} = Stuck.")
    assert rob.sheet == before


def test_a_tie_break_waits_again_for_the_first_rolls_supporter(game):
    eve, joe, cy = (game.player(name, "office", "chargen/quick employee") for name in ("Eve", "Joe", "Cy"))
    game.load_dice([1, 1, 1, 1, 2])
    eve.does("challenge Joe/loyalty")
    cy.does("support Eve")
    eve.does("ready")
    joe.does("ready", "counter wit")
    assert eve.conflict["waiting"] == ["Eve", "Joe", "Cy"]


@pytest.fixture
def backed(game):
    """Cy backs Eve, who has the weaker pool."""
    meg = game.player("Meg", "office", "chargen/quick manager")
    eve, cy = (game.player(name, "office", "chargen/quick employee") for name in ("Eve", "Cy"))
    meg.does("challenge Eve/productivity")
    cy.does("support Eve")
    return meg, eve, cy


def test_a_supporter_freed_by_a_concession_need_not_wait_for_the_bargain(game, backed):
    meg, eve, cy = backed
    game.player("Joe", "office", "chargen/quick employee")
    pools = [side["dice"] for side in eve.conflict["sides"]]
    eve.does("concede")
    assert "free to go" in cy.read()
    assert (cy.conflict["phase"], cy.conflict["helpers"]) == ("aftermath", [])
    assert [side["dice"] for side in eve.conflict["sides"]] == pools
    cy.does("challenge Joe/charm", "burn 1")
    meg.does("inflict 2")
    assert (eve.sheet["soul"], cy.sheet["soul"]) == (8, 9)
    assert "must end first" in cy.cannot("sick")
    assert "Meg against Eve" in cy.does("history")


def test_a_supporter_freed_while_offline_reads_so_at_login(game, backed):
    _, eve, cy = backed
    cy.leave()
    eve.does("concede")
    assert "free to go" in game.login("Cy").greeting
