"""Tactics from outside the fiction, none of which pays. Staged facts are in test_second_looks.py."""

import pytest

from tests.game.table import rounds
from tests.world.conftest import stands
from world.models import Fact


def test_a_coffee_cannot_be_answered_with_a_hanging(ann, bob, roll):
    bob.does("pose orders a coffee.")
    ann.does("challenge Bob/physical = Bob is hanged for murder.")
    assert "refuse" in bob.read()
    bob.does("refuse", "agree")
    ann.does("bid all")
    roll("aaa", ann, bob)
    assert not Fact.objects.exists()


def test_a_sleeper_cannot_be_challenged_over_a_pose_nor_robbed_in_the_scene_of_a_challenge(
    game, ann, bob, cy
):
    bob.does("narrate The lamp goes out.", "pose goes to bed.")
    bob.leave()
    assert "only over a narration" in ann.cannot("challenge #2/physical = The bed is on fire.")
    ann.does("challenge #1/physical = It burns on.")
    cy.does("scene/join 1")
    assert "holds no other" in cy.cannot("heist Bob = Old Revolver")


def test_a_scene_cannot_be_slowed_to_rob_someone_who_has_left_it(ann, bob):
    ann.does("scene/start Tea", "scene/invite Bob")
    bob.does("scene/join 1", "pose yawns, and goes home.")
    bob.leave()
    ann.does("scene/pace slow")
    assert "since it went slow" in ann.cannot("heist Bob = Old Revolver")


def test_a_seventh_narration_can_be_challenged_like_the_first(ann, bob):
    for number in range(7):
        bob.does(f"narrate Lamp {number} is lit.")
        ann.does("challenge Bob/social = No.", "concede")
    assert ann.conflict["id"] == 7


def test_narrations_are_limited_by_the_hour_for_a_whole_account(game, bob):
    game.admin.does("tune limit.narrations = 2")
    bob.does("narrate A slip.", "withdraw")
    bob.does("narrate One.", "narrate Two.", "alts/new Rob", "switch Rob", "city", "chargen/quick")
    assert "Narrate again in 1 hour" in bob.cannot("narrate Three.")
    game.wait("1h")
    bob.does("narrate Three.")


def test_a_narration_cannot_be_held_up_by_challenging_it_again_and_again(game, ann, bob):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/social = No.", "extend", "concede")
    assert "another Attribute" in ann.cannot("challenge Bob/social = No.")
    ann.does("challenge Bob/stealth = No.", "concede")
    assert "only once" in ann.cannot("challenge Bob/physical = No.")
    game.wait("30m")
    assert stands(ann, 1)


def test_hiding_in_a_friends_conflict_until_the_witness_leaves_gets_nothing_past_them(game, ann, bob, cy):
    bob.does("narrate The bank is mine.", "attack Cy/social")
    ann.cannot("challenge Bob/social = No.")
    ann.leave()
    bob.does("concede")
    game.wait("30m")
    game.login("Ann").does("challenge #1/social = No.")


def test_unblock_heist_and_block_leaves_the_thief_open_to_conflicts_for_a_week(game, ann, bob, cy):
    ann.does("block Bob", "block Cy", "unblock Bob", "heist Bob = Old Revolver", "concede", "block Bob")
    assert "block" in bob.cannot("page Ann = Hey.") and "block" in cy.cannot("attack Ann/social")
    assert "block" in ann.cannot("attack Bob/social")
    game.admin.does("tune guard.idle = 0")
    for _ in range(2):
        assert "no words of your own" in bob.cannot("attack Ann/social = You stink.")
        bob.does("attack Ann/social")
        assert "no words of your own" in bob.cannot("fight = You stink.")
        bob.does("concede")
        game.wait("3d")
    game.wait("1d")
    assert "block" in bob.cannot("attack Ann/social")


def test_hiding_in_a_conflict_with_an_opponent_stops_no_heist(game, ann, bea):
    ann.does("den")
    bea.does("opponent/add Guard = bruiser", "attack Guard/physical")
    ann.does("heist Bea = Lockpicks", "fight")
    assert "scene 1 = fight" in bea.read()
    assert "Rounds: " in bea.does("scene 1 = fight") and "Guard" in bea.does("conflict")


def test_a_room_that_forbids_heists_forbids_one_on_a_busy_target_too(ann, bea):
    ann.does("den")
    bea.does("opponent/add Guard = bruiser", "attack Guard/physical")
    bea.does('trigger/add here = on challenge then forbid "Not in here."')
    assert "Not in here" in ann.cannot("heist Bea = Lockpicks")


def test_one_trait_a_day_cannot_drag_out_a_slow_conflict(ann, bob):
    ann.does("scene/start Tea", "scene/pace slow", "scene/invite Bob")
    bob.does("scene/join 1")
    ann.does("attack Bob/stealth", "bid Soft Step")
    assert "only after the other side" in ann.cannot("bid Lockpicks")
    bob.does("bid all")
    ann.does("bid Lockpicks")


def test_a_friends_killing_cancels_no_heist_and_sheds_no_loss(game, ann, bob, cy, foiled, roll):
    game.admin.does("tune guard.newcomer = 0", "tune timer.support = 0")
    cy.does("pass")
    bob.does("scene/start Revenge", "scene/invite Ann")
    ann.does("scene/join 1")
    bob.does("heist Ann = Lockpicks", "bid all")
    ann.does("scene room", "look")
    cy.does("attack/lethal Ann/physical")
    ann.does("agree")
    cy.does("bid all")
    roll("aaa", cy, ann)
    cy.does("finish")
    ann.does("chargen/quick hacker")
    assert len(ann.traits("lost")) == 1
    ann.does("scene 1", "ready")
    game.load_dice(rounds("arara", bob.conflict["sides"][0]["dice"], 1))
    assert "Lockpicks is disabled" in bob.does("ready")
    assert len(ann.traits("disabled")) == 1
    ann.does("scene room", "chargen/name Nan")
    assert "follow-up bonus" in bob.does("scene room", "attack Nan/physical", "conflict")
    assert "former character" in bob.does("about Ann") and "nothing on this yet" in bob.does("about Nan")


def test_a_new_alt_cannot_destroy_a_piece(game, ann, bob, roll):
    game.wait("4d")
    ann.does("alts/new Ava", "switch Ava", "city", "chargen/quick burglar")
    bob.does("look")
    ann.does("heist Bob = Old Revolver", "bid all")
    roll("aaa", ann, bob)
    assert "sheet is new" in ann.cannot("spoils destroy")


@pytest.fixture
def foiled(ann, bob, roll):
    ann.does("heist Bob = Old Revolver", "bid Soft Step")
    roll("rrr", ann, bob)


def test_a_block_does_not_escape_a_follow_up_bonus(game, ann, bob, foiled):
    game.wait("2d")
    ann.does("block Bob")
    assert "follow-up bonus" in bob.does("attack Ann/physical", "conflict")


def test_a_throwaway_keeps_its_place_until_its_losses_have_run_their_course(game, ann, bob, foiled):
    said = ann.does("alts/new Ava", "alts/new Amy", "switch Ava", "alts/delete Ann = Ann")
    assert "has Traits away and has a follow-up bonus" in said
    game.wait("6d")
    assert "at most 3" in ann.cannot("alts/new Abe")
    game.wait("1d")
    ann.does("alts/new Abe")


def test_playing_a_character_again_calls_off_their_deletion(game, ann, foiled):
    assert "called off" in ann.does("alts/new Ava", "switch Ava", "alts/delete Ann = Ann", "switch Ann")
    game.wait("8d")
    assert "Ann, Ava" in ann.does("alts")


def test_retraining_dodges_no_heist(ann, bob):
    ann.does("heist Bob = Old Revolver")
    assert "must end first" in bob.cannot("retrain Old Revolver = Knife")
    ann.does("concede")
    assert "Knife takes the place of Old Revolver" in bob.does("retrain Old Revolver = Knife", "sheet")
    assert "in 7 days" in bob.does("retrain")
