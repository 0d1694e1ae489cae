"""Citing a fact, and the question that follows."""

import pytest

from tests.world.conftest import stands
from world.models import Fact


@pytest.fixture
def cited(game, ann, bob):
    """Ann has cited canon against Bob's narration, which brought it as a reminder."""
    game.admin.does("tune guard.newcomer = 0", "fact/add The north bridge has collapsed.")
    bob.does("narrate A cart crosses the north bridge.")
    ann.does("cite Bob = 1")


def test_a_question_is_offered_to_the_others_who_answer_once(game, ann, bob, cy, cited):
    assert "questions 1" in cy.read() and "withdraw 1" in bob.read()
    (question,) = cy.state["questions"]["questions"]
    assert (question["text"], question["against"], question["seconds"]) == (
        "A cart crosses the north bridge.",
        "The north bridge has collapsed.",
        3 * 86400,
    )
    for each in (ann, bob, game.admin):
        assert "for the other players" in each.cannot("answer 1 = yes")
    assert "answer 1 = yes" in cy.does("questions")
    cy.does("answer 1 = no", "alts/new Cyril", "switch Cyril")
    assert "already" in cy.cannot("answer 1 = no")
    assert "already, as question 1" in ann.cannot("cite Bob = 1")
    assert "before the players" in bob.cannot("pose/edit cart = bird")


def test_with_no_answer_a_locked_reminder_prevails(game, bob, cited):
    game.wait("3d")
    assert Fact.objects.count() == 1 and "no majority, so it is struck" in bob.read()


def test_a_citation_that_is_voted_down_lets_it_through_and_costs_a_week(game, ann, bob, cy, cited):
    for each in (cy, game.player("Di")):
        each.does("answer 1 = no")
    game.wait("23h")
    assert Fact.objects.count() == 1
    game.wait("1h")
    assert bob.state["fact"]["status"] == "unlocked"
    assert "has been settled" in cy.cannot("fact/cite 2 = 1")
    bob.does("narrate Another crosses.")
    assert "voted down" in ann.cannot("cite Bob = 1")


def test_one_answer_from_uninvolved_staff_settles_it(game, ann, bob, cy, cited):
    game.admin.does("role Cy = staff")
    assert "settles it" in cy.does("answer 1 = yes")
    assert "past objection" in ann.cannot("challenge #1/social = No.")
    assert ann.state["questions"] == {"questions": []}


@pytest.mark.parametrize("wait", ["0", "1h"])
def test_the_author_can_withdraw_until_it_is_settled(game, ann, bob, cited, wait):
    game.wait(wait)
    bob.does("withdraw")
    game.wait("3d")
    assert Fact.objects.count() == 1 and "nothing left to decide" in ann.read()


def test_a_friends_idle_citation_keeps_out_no_other_and_an_account_has_one_open(game, ann, bob, cy):
    game.admin.does("fact/add The north bridge has collapsed.", "fact/add Cats purr.")
    bob.does("narrate A cart crosses the north bridge.")
    cy.does("cite Bob = 2")
    assert "one at a time" in cy.cannot("cite Bob = 1")
    ann.does("cite Bob = 1")
    game.wait("3d")
    assert Fact.objects.count() == 2


def test_a_change_that_reverses_a_fact_is_struck_and_the_fact_stands_again(game, ann, bob, cy, settled):
    settled(ann, "The bridge fell.")
    bob.does("narrate/change 1 = The bridge never fell.")
    game.wait("30m")
    cy.does("fact/cite 2 = 1")
    assert cy.state["fact"]["status"] == "unlocked; disputed"
    assert "being contested" in bob.cannot("narrate/change 2 = The bridge has always stood.")
    game.admin.does("answer 1 = yes")
    assert (stands(cy, 1), stands(cy, 2)) == (True, False)


def test_a_pose_in_a_private_scene_is_never_put_before_the_players(game, ann, bob):
    game.admin.does("fact/add Cats purr.")
    bob.does("scene/start Secrets", "scene/invite Ann")
    ann.does("scene/join 1")
    bob.does("pose hears no purring.")
    assert "written in private" in ann.cannot("cite Bob = 1")
