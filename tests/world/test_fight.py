"""A conflict in three commands, and objecting with one."""

import pytest

from tests.crawl import browser
from tests.game.table import rounds
from world.models import Fact


@pytest.fixture
def challenged(ann, bob):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/stealth = The vault is open.")


def dice(player):
    return [side["dice"] for side in player.conflict["sides"]]


@pytest.mark.parametrize("order", [1, -1])
def test_challenge_fight_and_fight_write_a_fact(ann, bob, challenged, order):
    for each in (ann, bob)[::order]:
        screen = each.does("fight")
    assert dice(ann) == [6, 3] and f"It reads: {Fact.objects.get().text}" in screen


def test_in_a_slow_scene_each_side_visits_once(game, ann, bob):
    ann.does("scene/start Tea", "scene/pace slow", "scene/invite Bob")
    bob.does("scene/join 1", "narrate The vault is shut.")
    bob.leave()
    ann.does("challenge Bob = The vault is open.", "fight")
    ann.leave()
    game.wait("20h")
    assert "Fact 1 is written" in game.login("Bob").does("scene 1", "fight")


@pytest.mark.parametrize(("face", "attribute"), [(1, "stealth"), (2, "physical")])
def test_it_insists_against_a_counter(game, ann, bob, challenged, face, attribute):
    game.load_dice([face])
    ann.does("fight")
    bob.does("counter physical")
    assert ann.conflict["attribute"] == attribute and ann.conflict["waiting"] == ["Bob"]


def test_it_accepts_no_rewording_and_no_lethal_stakes(game, ann, bob, challenged):
    ann.does("stakes Bob is hanged.")
    bob.does("fight")
    assert bob.conflict["sides"][0]["stakes"] == "The vault is open."
    ann.does("concede", "attack/lethal Bob/physical")
    assert "ordinary combat" in bob.does("fight")


def test_it_keeps_to_orders_bids_loans_and_stays_ready(ann, bob, cy):
    ann.does("orders none", "attack Bob/physical", "fight")
    assert dice(ann) == [2, 1]
    cy.does("lend Ann = Old Revolver = I slide it down the bar.")
    bob.does("bid Brawler = I roll up my sleeves.")
    assert dice(ann) == [3, 2] and ann.conflict["waiting"] == ["Bob"]
    assert "[How Cy does it] I slide it down the bar." in ann.read()


def test_a_log_folds_a_conflict_to_its_story(game, ann, bob):
    ann.does("log/start The Vault")
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/stealth = The vault is open.", "fight = I pick the lock.")
    bob.does("fight")
    lines = ann.does("log/stop") and ann.does("log 1").splitlines()
    assert len(lines) == 7 and "I pick the lock." in lines[5] and "Fact 1 is written" in lines[6]


def test_a_winner_is_offered_a_narration_and_friends_can_brawl_twice(game, ann, bob):
    game.load_dice(rounds("aaa", 6, 3))
    ann.does("attack Bob/stealth = I tie his laces together.", "fight")
    assert "narrate " not in bob.does("fight") and "narrate I tie his laces together." in ann.read()
    assert "only if Bob agrees" in ann.does("attack Bob/social")
    ann.does("fight")
    game.load_dice(rounds("aaa", 3, 4))
    assert "Rounds: " in bob.does("fight")


def test_object_offers_just_what_applies(game, ann, bob, cy):
    def offered(player, line):
        screen = player.does(line)
        return [each for each in ("challenge #", "challenge fact", "veto", "cite") if each in screen]

    assert "nothing lately" in ann.cannot("object")
    cy.does("home")
    bob.does("narrate Ann is a spy.", "pose nods.")
    assert offered(ann, "object") == offered(ann, "object Bob") == ["challenge #", "veto", "cite"]
    assert offered(bob, "object #1") == []
    assert "saw no narration" in cy.cannot("object #1")
    game.wait("30m")
    assert offered(ann, "object #1") == ["veto", "cite"]
    assert offered(cy, "object Bob") == offered(cy, "object fact 1") == ["challenge fact", "cite"]


@pytest.mark.parametrize("line", ["object Bob = It is dry.", "object Bob/stealth = It is dry."])
def test_a_newcomer_needs_only_narrate_object_and_fight(ann, bob, line):
    bob.does("narrate It rains.")
    assert "fight" in ann.does(line) and ann.conflict["attribute"] == "stealth" and "fight" in bob.read()
    ann.does("fight")
    bob.does("fight")
    assert Fact.objects.count() == 1


def test_bare_help_has_a_dozen_verbs(ann):
    assert len((screen := ann.does("help")).splitlines()) <= 18 and "help all" in screen
    assert "retrain" in ann.does("help all")


def test_a_fact_reads_alone_in_every_list(game, ann, bob, settled):
    bob.does("narrate The porter has the key.")
    ann.does("challenge Bob/social = No, I do.")
    bob.does("concede")
    settled(bob, "My boat is red.")
    for line in ("facts", "about Ann", "about Bob", "facts/check The porter has the key."):
        assert "No, I do. (Ann, day 1, in answer to: The porter has the key.)" in " ".join(
            ann.does(line).split()
        )
    assert "My boat is red." in ann.does("about Bob")
    assert "In answer to: The porter has the key." in browser().get("/facts/").text
