"""Tactics from outside the fiction, none of which pays. Staged locks are in test_appeals.py."""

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


def test_challenging_a_goodnight_pose_writes_nothing(game, ann, bob):
    bob.does("pose goes to bed.")
    bob.leave()
    ann.does("challenge Bob/physical = The bed is on fire.")
    game.wait("1d")
    ann.does("bid all", "ready")
    game.load_dice(rounds("aaa", ann.conflict["sides"][0]["dice"], 6))
    game.wait("1d")
    assert ann.conflict["winner"] == "Ann" and not Fact.objects.exists()


@pytest.mark.parametrize("cited", ["before the roll", "after it"])
def test_a_staged_conflict_cannot_lock_the_opposite_of_a_locked_fact(game, ann, bob, cy, roll, cited):
    game.admin.does("fact/add The vault is shut.", "tune timer.support = 0")
    bob.does("narrate It rains.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("agree")
    ann.does("bid Climber")
    if cited == "before the roll":
        cy.does("cite Ann = 1")
    roll("aaa", ann, bob)
    if cited == "after it":
        cy.does("fact/cite 2 = 1")
    game.admin.does("tune guard.newcomer = 0")
    game.player("Di").does("answer 1 = yes")
    game.wait("3d")
    assert [each.pk for each in Fact.objects.all() if stands(cy, each.pk)] == [1]


def test_a_seventh_narration_can_be_challenged_like_the_first(ann, bob):
    for number in range(7):
        bob.does(f"narrate Lamp {number} is lit.")
        ann.does("challenge Bob/social = No.", "concede")
    assert ann.conflict["id"] == 7


def test_narrations_are_limited_by_the_hour_for_a_whole_account(game, bob):
    game.admin.does("tune limit.narrations = 2")
    bob.does(
        "narrate One.", "narrate Two.", "withdraw", "alts/new Rob", "switch Rob", "city", "chargen/quick"
    )
    assert "Narrate again in 1 hour" in bob.cannot("narrate Three.")
    game.wait("1h")
    bob.does("narrate Three.")


def test_a_narration_cannot_be_held_up_by_challenging_it_again_and_again(game, ann, bob):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/social = No.", "extend", "concede")
    assert "only once" in ann.cannot("challenge Bob/social = No.")
    game.wait("30m")
    assert stands(ann, 1)


def test_hiding_in_a_friends_conflict_until_the_witness_leaves_gets_nothing_past_them(game, ann, bob, cy):
    bob.does("narrate The bank is mine.", "attack Cy/social")
    ann.cannot("challenge Bob/social = No.")
    ann.leave()
    bob.does("concede")
    game.wait("30m")
    game.login("Ann").does("challenge #1/social = No.")


def test_a_block_after_an_attack_stops_messages_and_leaves_one_conflict_in_answer(game, ann, bob, cy):
    ann.does("attack Bob/social", "concede", "block Bob", "block Cy")
    game.wait("1m")
    assert "block" in bob.cannot("page Ann = Hey.") and "block" in cy.cannot("attack Ann/social")
    assert "block" in ann.cannot("attack Bob/social")
    bob.does("attack Ann/social", "concede")
    assert "block" in bob.cannot("attack Ann/social")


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
