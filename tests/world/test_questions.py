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
    for each in (ann, bob):
        assert "for the other players" in each.cannot("answer 1 = yes")
    assert "answer 1 = yes" in cy.does("questions")
    cy.does("answer 1 = no", "alts/new Cyril", "switch Cyril")
    assert "already" in cy.cannot("answer 1 = no")
    assert "already, as question 1" in ann.cannot("cite Bob = 1")
    bob.does("pose/edit cart = bird")
    assert "nothing left to decide" in ann.read()
    ann.does("cite Bob = 1")


def test_a_citation_delays_nothing_and_silence_leaves_only_a_link(game, bob, cited):
    game.wait("30m")
    assert stands(bob, 2) and bob.state["fact"]["status"] == "unlocked; disputed"
    game.wait("3d")
    assert "See also: fact 1" in bob.does("fact 2") and bob.state["fact"]["status"] == "unlocked"
    assert "See also: fact 2" in bob.does("fact 1")


@pytest.mark.parametrize(("friends", "is_struck"), [(1, False), (2, True)])
def test_it_takes_a_lead_of_two_to_strike(game, bob, cited, friends, is_struck):
    for name in ("Cy", "Di")[:friends]:
        game.player(name).does("answer 1 = yes")
    game.wait("23h")
    assert stands(bob, 2)
    game.wait("3d")
    assert stands(bob, 2) is not is_struck


def test_the_loser_of_a_roll_cannot_have_the_winners_fact_voted_away(game, ann, bob, cy, roll):
    game.admin.does("tune guard.newcomer = 0", "fact/add Cats purr.")
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = No.")
    bob.does("agree")
    ann.does("bid Climber")
    cy.does("support Ann = Brawler")
    roll("rarar", ann, bob)
    ann.does("fact/cite 2 = 1")
    assert "stake in it" in cy.cannot("answer 1 = yes")
    for name in ("Di", "Ed", "Flo"):
        game.player(name).does("answer 1 = yes")
    game.wait("1d")
    game.wait("3d")
    assert stands(bob, 2)


def test_a_citation_holds_no_result_back(game, ann, bob, cy, roll):
    game.admin.does("fact/add Cats purr.", "tune timer.support = 0")
    bob.does("narrate It rains.")
    ann.does("challenge Bob/physical = It is dry.")
    bob.does("agree", "cite Ann = 1")
    ann.does("bid Climber")
    assert "Fact 2 is written" in roll("aaa", ann, bob)


def test_a_citer_can_take_it_back_and_cite_only_so_often(game, ann, bob, cited):
    game.wait("30m")
    ann.does("cite/withdraw")
    assert stands(bob, 2) and bob.state["fact"]["status"] == "unlocked"
    assert "no citation open" in ann.cannot("cite/withdraw")
    for _ in range(4):
        ann.does("fact/cite 2 = 1", "cite/withdraw")
    assert "within a day" in ann.cannot("fact/cite 2 = 1")


def test_a_citation_that_is_voted_down_leaves_no_mark(game, ann, bob, cy, cited):
    for each in (cy, game.player("Di")):
        each.does("answer 1 = no")
    game.wait("1d")
    assert "See also" not in bob.does("fact 2") and bob.state["fact"]["status"] == "unlocked"
    assert "has been settled" in cy.cannot("fact/cite 2 = 1")


def test_one_answer_from_uninvolved_staff_settles_it(game, ann, bob, cy, cited):
    game.admin.does("role Cy = staff")
    assert "settles it" in cy.does("answer 1 = yes")
    assert "past objection" in ann.cannot("challenge #1/social = No.")
    assert ann.state["questions"] == {"questions": []}


@pytest.mark.parametrize("wait", ["0", "1h"])
def test_the_author_can_withdraw_until_it_is_settled(game, ann, bob, cited, wait):
    game.wait(wait)
    bob.does("withdraw 1")
    game.wait("3d")
    assert Fact.objects.standing().count() == 1 and "nothing left to decide" in ann.read()


def test_a_friends_idle_citation_keeps_out_no_other_and_an_account_has_one_open(game, ann, bob, cy):
    game.admin.does("fact/add The north bridge has collapsed.", "fact/add Cats purr.")
    bob.does("narrate A cart crosses the north bridge.")
    cy.does("cite Bob = 2")
    assert "one at a time" in cy.cannot("cite Bob = 1")
    ann.does("cite Bob = 1")
    assert len(ann.state["questions"]["questions"]) == 2


def test_a_change_that_reverses_a_fact_is_struck_and_the_fact_stands_again(game, ann, bob, cy, settled):
    settled(ann, "The bridge fell.")
    bob.does("narrate/change 1 = The bridge never fell.")
    game.wait("30m")
    cy.does("fact/cite 2 = 1")
    assert cy.state["fact"]["status"] == "unlocked; disputed"
    game.admin.does("answer 1 = yes")
    assert (stands(cy, 1), stands(cy, 2)) == (True, False)


def test_a_pose_in_a_private_scene_is_never_put_before_the_players(game, ann, bob):
    game.admin.does("fact/add Cats purr.")
    bob.does("scene/start Secrets", "scene/invite Ann")
    ann.does("scene/join 1")
    bob.does("pose hears no purring.")
    assert "written in private" in ann.cannot("cite Bob = 1")
