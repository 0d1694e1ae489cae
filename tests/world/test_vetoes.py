"""A say over your own character."""

import pytest

from tests.world.conftest import stands
from world.models import Fact, Naming, Statement


def test_a_veto_keeps_a_narration_out_of_the_ledger_and_it_can_still_be_challenged(game, ann, bob, cy):
    assert "names Ann, who will be told" in bob.does("narrate Ann is a spy.")
    assert "veto #1" in ann.read()
    assert "does not name your character" in cy.cannot("veto #1") and "your own" in bob.cannot("veto #1")
    ann.does("veto #1")
    assert "vetoed it already" in ann.cannot("veto #1")
    cy.does("challenge Bob/social = No.", "concede")
    game.wait("30m")
    assert not Fact.objects.exists() and "Ann has vetoed it" in bob.read()
    game.wait("8d")
    assert not Statement.objects.exists() and not Naming.objects.exists()


@pytest.mark.parametrize(("wait", "can"), [("23h", True), ("1d", False)])
def test_the_time_to_veto_runs_from_being_told(game, ann, bob, cy, settled, wait, can):
    ann.leave()
    settled(bob, "Ann is a spy.")
    game.wait("60d")
    ann = game.login("Ann")
    assert "Ann is a spy." in ann.greeting and "fact/veto 1" in ann.greeting
    game.wait(wait)
    ann("fact/veto 1")
    assert stands(bob, 1) is not can


def test_a_flood_of_namings_starts_no_clock_until_each_is_shown(game, ann, bob):
    ann.leave()
    bob.does(*(f"narrate Ann owes debt {number}." for number in range(7)))
    ann = game.login("Ann")
    game.wait("2d")
    assert "debt 6" not in ann.greeting and "debt 6" in ann.does("veto")
    ann.does("veto #7")


def test_a_correction_tells_the_named_again_and_ends_a_veto_only_by_leaving_them_out(game, ann, bob, cy):
    bob.does("narrate Ann is kind.")
    ann.does("veto #1")
    bob.does("pose/edit kind = mean", "pose/edit Ann = Cy")
    assert "veto #1" in cy.read()
    game.wait("30m")
    assert stands(ann, 1)


@pytest.mark.parametrize("when", ["before the roll", "after it"])
def test_a_witness_can_veto_a_version_only_until_the_roll(game, ann, bob, cy, roll, when):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/physical = Cy is hanged.")
    assert "veto #1" in cy.read()
    bob.does("agree")
    ann.does("bid Climber")
    cy.does("pass", *(["veto #1"] if when == "before the roll" else []))
    result = roll("aaa", ann, bob)
    if when == "after it":
        assert "dice have been rolled" in cy.cannot("fact/veto 1")
    else:
        assert "Cy has vetoed it" in result and not Fact.objects.exists()


def test_someone_who_was_idle_through_the_roll_keeps_their_veto(game, ann, bob, cy, contest):
    game.wait("6m")
    contest("rrr", "narrate Cy is hanged.")
    cy.does("fact/veto 1")
    assert cy.state["fact"]["status"] == "hearsay"


def test_taking_part_gives_up_a_veto_even_one_cast_before(ann, bob, roll):
    bob.does("narrate Ann is a spy.")
    ann.does("veto #1", "challenge Bob/physical = No.")
    bob.does("agree")
    ann.does("bid Climber")
    roll("rrr", ann, bob)
    assert "took part" in ann.cannot("fact/veto 1") and stands(ann, 1)


def test_a_change_cannot_be_vetoed_unless_the_fact_that_it_changes_is(game, ann, bob, settled):
    settled(bob, "Ann likes tea.")
    bob.does("narrate/change 1 = Ann is hanged.")
    game.wait("30m")
    assert "already named you" in ann.cannot("fact/veto 2")
    ann.does("fact/veto 1", "fact/veto 2")
    assert not stands(ann, 1) and not stands(ann, 2)


def test_a_newer_character_has_no_veto_over_an_older_fact(game, ann, bob, settled):
    settled(bob, "Malone runs the docks.")
    assert "before you could have had a say" in game.player("Malone").cannot("fact/veto 1")


def test_naming_is_no_way_past_a_block(game, ann, bob, cy, settled):
    ann.does("block Bob", "home")
    settled(bob, "Ann is a spy.")
    assert ann.read() == "" and not Fact.objects.exists()


@pytest.mark.parametrize("as_fact", [False, True])
@pytest.mark.parametrize(("answer", "is_true"), [("no", True), ("yes", False), (None, False)])
def test_an_author_can_ask_whether_it_is_about_them(game, bob, cy, as_fact, answer, is_true):
    game.admin.does("tune guard.newcomer = 0")
    rose = game.player("Rose", "city")
    bob.does("narrate A rose grows here.")
    game.wait("30m" if as_fact else "0")
    rose.does("veto #1")
    assert "veto/question #1" in bob.read()
    bob.does("veto/question #1")
    assert "put to the players already" in bob.cannot("veto/question #1")
    assert "stake in it" in rose.cannot("answer 1 = yes")
    if answer:
        cy.does(f"answer 1 = {answer}")
    game.wait("3d")
    assert Fact.objects.standing().exists() is is_true
    rose.cannot("veto #1")
