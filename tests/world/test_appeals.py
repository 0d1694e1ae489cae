"""Appeals against a lock, and late challenges to a fact that was made unseen."""

import pytest

from game.clock import DAY
from tests.world.conftest import stands
from world.models import Fact


@pytest.fixture
def staged(game, cy, contest):
    """Ann has challenged her friend Bob and lost on purpose, so fact 1 is locked for sixty days."""
    game.admin.does("tune timer.support = 0")
    contest("rrr")


def lock():
    fact = Fact.objects.get(pk=1)
    return (fact.locked_until - fact.made) / DAY


def test_a_friend_who_loses_on_purpose_wins_no_long_lock(game, ann, bob, cy, staged, roll):
    assert "appeal 1" in cy.read() and "appeal" not in ann.read()
    assert "took part" in ann.cannot("appeal 1") and "appeal 1" in cy.does("fact 1")
    bob.does("block Cy")
    cy.does("appeal 1", "bid all")
    expected = {
        "kind": "narrative",
        "appeals": 1,
        "phase": "bidding",
        "pace": "slow",
        "attribute": "physical",
    }
    assert cy.conflict.items() >= expected.items()
    assert "only once" in cy.cannot("appeal 1")
    assert "Fact 1 stays true" in roll("aaa", cy, bob)
    assert stands(cy, 1) and lock() == 1 and Fact.objects.count() == 1
    game.wait("1d")
    assert "lock on fact 1 has ended" in bob.read()


@pytest.mark.parametrize(("defence", "goes_on"), [("bid all", True), ("bid Brawler", False)])
def test_appeals_run_in_order_until_one_loses_with_an_even_chance(
    game, bob, cy, staged, roll, defence, goes_on
):
    di = game.player("Di", "city", "chargen/quick bruiser")
    cy.does("appeal 1", "bid Brawler")
    assert "waits behind" in di.does("appeal 1")
    bob.does(defence)
    roll("rrr", cy, bob)
    assert ("Di appeals Bob's fact 1" if goes_on else "will not be heard") in di.read()
    assert lock() == 60


def test_an_appeal_that_is_called_off_ends_no_other_and_one_that_waited_is_heard_late(game, bob, cy, staged):
    di = game.player("Di", "city", "chargen/quick bruiser")
    game.wait("71h")
    cy.does("appeal 1")
    di.does("appeal 1")
    game.wait("2h")
    assert "past appeal" in game.admin.cannot("appeal 1")
    cy.does("concede")
    bob.does("concede")
    assert lock() == 1


def test_deleting_the_author_shields_no_lock(game, cy, staged):
    game.admin.does("destroy/force Bob")
    assert "unopposed" in cy.does("appeal 1") and lock() == 1


@pytest.fixture(params=["an empty room", "a private scene"])
def unseen(request, game, bob, settled):
    if request.param == "a private scene":
        di = game.player("Di")
        bob.does("scene/start Secrets", "scene/invite Di")
        di.does("scene/join 1")
    settled(bob, "The bank is mine.")
    if request.param == "a private scene":
        assert "now a public fact" in bob.does("fact/reveal 1")
    else:
        assert "anyone may challenge it for 3 days" in bob.read()
    bob.does("scene room")


@pytest.mark.parametrize("winners", ["aaa", "rrr"])
def test_anyone_may_challenge_an_unseen_fact_which_cannot_be_cited_meanwhile(unseen, ann, bob, roll, winners):
    ann.does("narrate The bank is the city's.")
    assert "still be challenged" in bob.cannot("cite Ann = 1")
    assert "challenge fact 1/" in ann.does("fact 1")
    ann.does("challenge fact 1/physical = The bank is nobody's.")
    assert "being contested" in bob.cannot("narrate/change 1 = The bank is all mine.")
    bob.does("agree")
    ann.does("bid Climber")
    roll(winners, ann, bob)
    assert [(each.text, each.status, bool(each.locked_until)) for each in Fact.objects.order_by("id")] == (
        [("The bank is mine.", "overturned", False), ("The bank is nobody's.", "stands", True)]
        if winners == "aaa"
        else [("The bank is mine.", "stands", True)]
    )


def test_a_late_challenge_uses_up_no_time_and_carries_no_words_across_a_block(game, bob, settled):
    settled(bob, "The bank is mine.")
    ann, cy = (game.player(name, "city", "chargen/quick") for name in ("Ann", "Cy"))
    bob.does("block Ann")
    game.wait("71h")
    ann.does("challenge #1/social = You stink.")
    assert "Not so: The bank" in (told := bob.read()) and "stink" not in told
    game.wait("20h")
    ann.does("concede")
    assert "only once" in ann.cannot("challenge #1/social = No.")
    assert "challenge fact 1/" in cy.does("fact 1")
    game.wait("1h")
    assert "past objection" in cy.cannot("challenge #1/social = No.")
