"""Ways round a veto, a citation, a witness or a block that take several steps, none of which pays."""

import pytest

from tests.world.conftest import stands
from world.ledger import vetoes
from world.models import Fact, Question


@pytest.fixture
def canon(game):
    game.admin.does("fact/add The north bridge has collapsed.", "tune timer.support = 0")


def test_a_pose_that_was_cited_before_it_was_challenged_can_still_be_vetoed(game, ann, bob, canon, roll):
    game.player("Di").leave()
    bob.does("emit Di is hanged.")
    ann.does("cite Bob = 1", "challenge Bob/physical = No.")
    bob.does("agree")
    ann.does("bid Climber")
    roll("rrr", ann, bob)
    game.wait("3d")
    game.login("Di").does("fact/veto 2")


@pytest.mark.parametrize("side", ["claim", "version"])
def test_answers_about_one_wording_do_not_strike_another(ann, bob, cy, canon, side):
    bob.does("narrate A cart crosses the north bridge.")
    ann.does("challenge Bob/social = A bus crosses the north bridge.")
    author, friend, name = (bob, ann, "Bob") if side == "claim" else (ann, bob, "Ann")
    cy.does(f"cite {name} = 1")
    author.does("stakes It rains.")
    friend.does("agree")
    assert "nothing left to decide" in cy.read()


def test_a_question_ends_when_its_version_is_refused(ann, bob, cy, canon):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/social = A bus crosses the north bridge.")
    cy.does("cite Ann = 1")
    bob.does("refuse")
    assert "nothing left to decide" in cy.read()


def test_a_question_about_a_rewording_does_not_strike_the_first_wording(game, ann, bob, cy, canon):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/social = No.")
    bob.does("stakes A cart crosses the north bridge.")
    ann.does("agree")
    cy.does("cite Bob = 1")
    ann.does("concede")
    game.wait("3d")
    assert Fact.objects.get(pk=2).text == "It rains."


def test_a_correction_after_the_witnesses_have_logged_out_leaves_them_a_second_look(game, ann, bob):
    bob.does("narrate The weather is fine.")
    ann.leave()
    bob.does("pose/edit weather is fine = bank is mine")
    game.wait("30m")
    game.login("Ann").does("challenge #1/social = No.")


def test_a_friends_slow_challenge_cannot_outwait_a_witness(game, ann, bob, cy):
    bob.does("narrate The bank is mine.")
    bob.leave()
    cy.does("challenge #1/social = No.")
    game.login("Bob")
    ann.cannot("challenge #1/social = No.")
    ann.leave()
    cy.does("concede")
    game.wait("30m")
    game.login("Ann").does("challenge #1/social = No.")


def test_naming_a_crowd_shields_nothing_from_a_challenge(game, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(vetoes, "_MOST_NAMED", 1)
    assert "Send it in parts" in bob.cannot("narrate Ann and Cy bow.")
    bob.does("narrate Cy bows.")
    assert "Send it in parts" in bob.cannot("pose/edit Cy = Ann and Cy")
    bob.does("pose robs Ann and Cy.")
    ann.does("challenge #2/social = No.")
    game.wait("10m")
    assert "Not so" in ann.does("conflict")


def test_a_block_vetoes_what_has_not_been_shown_yet(game, ann, bob):
    ann.leave()
    bob.does(*(f"narrate Ann owes debt {number}." for number in range(7)))
    game.wait("30m")
    ann = game.login("Ann")
    assert "debt 6" not in ann.does("block Bob") + ann.does("veto")
    assert stands(bob, 1) and not stands(bob, 7)


def test_a_citation_carries_no_words_across_a_block(game, ann, bob, settled):
    settled(bob, "You stink.")
    settled(ann, "It rains.")
    ann.does("block Bob")
    bob.does("fact/cite 2 = 1")
    assert "cites fact 1" in (told := ann.read()) and "stink" not in told


def test_a_helper_in_a_second_look_has_no_veto(game, bob, settled):
    game.player("Cy").leave()
    settled(bob, "Cy is hanged.")
    cy = game.login("Cy")
    cy.does("city", "chargen/quick bruiser")
    game.player("Ann", "city", "chargen/quick").does("challenge fact 1/physical = No.")
    bob.does("agree")
    cy.does("scene/join 1", "support Ann = Brawler")
    assert "took part" in cy.cannot("fact/veto 1")


def test_silence_refuses_after_a_counter_too(game, ann, bob):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/physical = Bob is hanged.")
    bob.does("counter social")
    ann.does("agree", "bid all", "ready")
    game.wait("10m")
    assert not Fact.objects.filter(text__contains="hanged").exists()
    assert "Not so" in ann.does("conflict 1") and not Question.objects.exists()


def test_a_version_brings_reminders_however_it_ends(ann, bob, cy, canon):
    bob.does("narrate It rains.")
    ann.does("challenge Bob/social = A bus crosses the north bridge. It rains.")
    assert "cite Ann #1 = 1" in cy.read()
