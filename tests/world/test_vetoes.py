"""A say over your own character."""

import pytest

from tests.crawl import browser, whole_site
from tests.world.conftest import stands
from world.models import Fact, Naming, Statement

pytestmark = pytest.mark.slow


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


def test_a_coffee_cannot_be_changed_into_a_hanging(ann, bob, settled, game):
    settled(bob, "Ann buys a coffee.")
    game.wait("2d")
    bob.does("narrate/change 1 = Ann is hanged.")
    game.wait("30m")
    ann.does("fact/veto 2")
    assert stands(ann, 1) and not stands(ann, 2)


def test_an_absent_friend_who_is_named_cannot_veto_the_denial(game, ann, bob, roll):
    game.player("Di").leave()
    bob.does("narrate Di and I own the bank.")
    ann.does("challenge Bob/physical = No.")
    bob.does("refuse", "agree")
    ann.does("bid Climber")
    roll("aaa", ann, bob)
    di = game.login("Di")
    assert "veto" not in di.greeting and "denial cannot be vetoed" in di.cannot("fact/veto 1")


def test_vetoed_words_leave_the_record_until_staff_undo_it(game, ann, bob, cy, contest):
    cy.does("home")
    contest("rrr", "narrate Cy is a Grobnak.")
    assert "Grobnak" in whole_site()
    cy.does("fact/veto 1")
    assert "Grobnak" not in whole_site() and "vetoed by Cy" in browser().get("/facts/1/").text
    assert "Grobnak" not in "".join(map(cy.does, ("fact 1", "facts/all", "about Cy", "about Bob")))
    cy.cannot("conflict 1")
    cy.cannot("veto/undo fact 1")
    game.admin.does("veto/undo fact 1")
    assert stands(cy, 1) and "Grobnak" in browser().get("/conflicts/1/").text
    assert "undone your veto" in cy.cannot("fact/veto 1")


def test_a_vetoed_claim_is_not_quoted_by_the_fact_that_beats_it(game, ann, bob, cy, roll):
    bob.does("narrate Cy is a Grobnak.")
    cy.does("veto #1", "home")
    ann.does("challenge Bob/physical = It rains.", "fight")
    bob.does("concede")
    assert Fact.objects.get().text == "It rains." and "Grobnak" not in whole_site()


def test_staff_can_let_a_vetoed_narration_through_and_void_a_vetoed_fact(game, ann, bob):
    bob.does("narrate Ann is a spy.", "narrate Ann is a Grobnak.")
    ann.does("veto #1")
    game.wait("30m")
    ann.does("fact/veto 1")
    game.admin.does("veto/undo #1", "fact/void 1 = No.")
    assert stands(ann, 2) and "Grobnak" in game.admin.does("fact 1") and "Grobnak" not in ann.does("recap")


def test_a_name_needs_its_capital_and_to_have_come_first(game, ann, bob):
    bob.does("subject/add Rose Street")
    rose = game.player("Rose", "city")
    bob.does("narrate A rose grows.", "narrate Rose Street floods.", "narrate Rose walks down Rose Street.")
    for number in (1, 2):
        assert "does not name your character" in rose.cannot(f"veto #{number}")
    rose.does("veto #3")


def test_a_newer_subject_or_alias_with_your_name_in_it_can_be_removed(game, ann, bob):
    bob.does("subject/add Cy Street", "subject/add Ann the Liar", "subject/add the pit = Ann's grave")
    game.player("Cy").cannot("subject/delete Cy Street")
    ann.does("subject/delete Ann the Liar", "subject/unalias Ann's grave")
    ann.cannot("subject/delete the pit")


def test_nobody_is_shown_again_what_they_have_just_read(ann, bob):
    bob.does("scene/start Tea", "scene/open")
    ann.does("scene/join 1")
    bob.does("narrate Ann is a spy.")
    assert (told := ann.read()).count("Ann is a spy.") == 1 and "veto #" in told


def test_a_newer_character_has_no_veto_over_an_older_fact(game, ann, bob, settled):
    settled(bob, "Malone runs the docks.")
    assert "before you could have had a say" in game.player("Malone").cannot("fact/veto 1")


def test_naming_is_no_way_past_a_block(game, ann, bob, cy, settled):
    ann.does("block Bob", "home")
    settled(bob, "Ann is a spy.")
    assert ann.read() == "" and not Fact.objects.exists()


def test_a_friends_concession_puts_no_unvetoable_words_beside_a_fact(game, ann, bob, cy):
    cy.does("home")
    bob.does("narrate Cy eats a Grobnak.")
    ann.does("challenge Bob = And asks for more.")
    bob.does("concede")
    assert "It stands" in cy.does("fact/veto 1") and stands(cy, 1) and "Grobnak" not in whole_site()
