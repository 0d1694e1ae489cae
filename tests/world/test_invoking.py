"""Facts can level a fight, and never win it."""

import pytest


@pytest.fixture
def behind(game, ann, bob, settled):
    """Ann has three old facts, and has bid one die against all of Bob's Physical."""
    for number in range(3):
        settled(ann, f"Ann has built boat {number}.")
    game.wait("1d")

    def begin():
        bob.does("narrate The vault is shut.")
        ann.does("challenge Bob/physical = It is open.")
        bob.does("agree", "bid all")
        ann.does("bid Climber")

    begin()
    return begin


def dice(player):
    return [side["dice"] for side in player.conflict["sides"]]


def test_each_adds_a_die_is_spent_at_the_roll_and_returns_on_the_clock(game, ann, bob, roll, behind):
    mine, theirs = dice(ann)
    assert "invoke" in ann.conflict["moves"] and "invoke" not in bob.conflict["moves"]
    ann.does("invoke 1 = I have the arms for it.", "invoke 2 = And the back.")
    assert dice(ann) == [mine + 2, theirs] and "no invocation left" in ann.cannot("invoke 3 = More.")
    roll("aaa", ann, bob)
    assert ann.sheet["invocations"] == 0
    game.wait("1d")
    assert "invoke another fact" in ann.read() and ann.sheet["invocations"] == 1
    behind()
    assert "only once" in ann.cannot("invoke 1 = Again.")


def test_one_that_does_not_count_is_not_spent(game, ann, bob, roll, behind):
    before = dice(bob)
    bob.does("invoke 1 = I sank it.")
    assert dice(bob) == before
    roll("rrr", ann, bob)
    assert bob.sheet["invocations"] == 2
    game.wait("30d")
    behind()
    bob.does("invoke 1 = I sank it.")


def test_the_fact_must_stand_and_be_a_day_old_and_a_secret_is_revealed(game, ann, bob, cy, settled):
    ann.does("narrate/secret I have a key.")
    cy.does("narrate/secret Mine.")
    game.wait("1d")
    settled(ann, "It rains.")
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = It is open.")
    assert "too new" in ann.cannot("invoke 3 = Wet.") and "no fact 2" in ann.cannot("invoke 2 = Theirs.")
    assert "how it helps" in ann.cannot("invoke 1") and "no fact 1" in cy.cannot("fact 1")
    ann.does("invoke 1 = I use it.")
    assert "I have a key." in cy.does("fact 1")


def test_a_kept_promise_returns_one_soul_and_only_whoever_was_given_it_can_say(game):
    eve, meg = (
        game.player(name, "office", f"chargen/quick {role}")
        for name, role in (("Eve", "employee"), ("Meg", "manager"))
    )
    meg.does("challenge Eve/productivity", "burn 1")
    eve.does("concede")
    meg.does("offer 1 = You cover my shift.")
    eve.does("agree")
    soul = eve.sheet["soul"]
    assert "Nobody made you a promise" in eve.cannot("promise/kept 1")
    meg.does("promise/kept 1")
    assert eve.sheet["soul"] == soul + 1 and "kept already" in meg.cannot("promise/broken 1")
    assert "(kept)" in eve.does("promises")
