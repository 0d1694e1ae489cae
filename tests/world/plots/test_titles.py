"""Titles are won, bid and taken."""

import pytest

from tests.crawl import browser, whole_site
from tests.world.plots.conftest import at
from world.models import Plot, Title

pytestmark = pytest.mark.slow


def prize_dice(player):
    return [each["name"] for each in player.sheet["traits"] if each["prize"]]


@pytest.fixture
def won(ann, bob, push):
    ann.does("plot/claim Harbourmaster (connections)/social = {winner} runs the harbour.")
    push(ann, times=6)
    return Title.objects.get()


def test_a_title_shows_and_is_a_die_until_a_rivals_plot_takes_it(game, ann, bob, push, won):
    assert won.fact.text == "Ann runs the harbour." and prize_dice(ann) == ["Harbourmaster"]
    assert "Harbourmaster" in bob.does("finger Ann") and "Harbourmaster" in whole_site(browser())
    game.wait("30d")
    assert "only a plot" in bob.cannot(f"narrate/change {won.fact_id} = Nobody does.")
    bob.does("plot/claim the harbourmaster = Bob runs the harbour.")
    assert f"would change fact {won.fact_id}" in ann.read()
    push(bob, 2, times=6)
    assert "Bob now holds the title Harbourmaster" in ann.read()
    assert (prize_dice(ann), prize_dice(bob)) == ([], ["Harbourmaster"])


def test_a_title_that_is_staked_when_it_is_taken_leaves_the_conflict_whole(game, ann, bob, cy, won):
    ann.does("scene/start Slowly", "scene/pace slow", "scene/open")
    cy.does("scene/join 1", "narrate The tide is out.")
    ann.does("challenge Cy/social = It is in.")
    cy.does("agree")
    ann.does("bid Harbourmaster")
    game.admin.does(f"fact/void {won.fact_id} = A mistake.")
    game.tick()
    assert prize_dice(ann) == []
    ann.does("fight")
    cy.does("fight")
    game.wait("3d")
    assert ann.conflict["phase"] == "closed" and not ann.traits("staked")


def test_of_two_plots_for_one_title_the_first_to_end_defeats_the_other(ann, bob, push):
    for each in (ann, bob):
        each.does("plot/claim Mayor = {winner} is mayor.")
    assert "one such plot" in ann.cannot("plot/claim Judge = Ann is judge.")
    push(bob, 2, times=6)
    assert (at(1), at(2)) == ("failed", "ended")


def test_a_prize_cannot_be_had_cheaply(game, ann, bob, won):
    bob.does("plot/draft Coup = Bob rules.", f"plot/set 2/changes = {won.fact_id}", "plot/set 2/steps = 2")
    assert "needs 6 steps" in bob.cannot("plot/start 2")
    bob.does("plot/set 2/steps = 6")
    assert "no dice" in bob.cannot("plot/set 2/dice = 1")
    bob.does("plot/set 2/changes =", "plot/set 2/dice = 1")
    assert "Only builders" in bob.cannot("plot/set 2/prize = Harbourmaster")


def test_with_no_prize_dice_it_is_the_title_alone(game, ann, won):
    game.admin.does("tune/preset original")
    game.tick()
    assert (
        prize_dice(ann) == [] and ann.sheet["titles"] == ["Harbourmaster"] and ann.sheet["invocations"] == 0
    )


def test_a_groups_prize_is_given_once_by_a_leader(ann, bob, cy, push):
    ann.does("group/create The Night Shift", "group/open Night")
    bob.does("group/join Night")
    ann.does(
        "plot/draft Trams = The trams are ours.", "plot/set 1/group = Night", "plot/set 1/prize = Tram Boss"
    )
    ann.does("plot/start 1")
    push(bob, times=6)
    assert "plot/give 1" in ann.read() and "Only the leaders" in bob.cannot("plot/give 1 = Bob")
    assert "not in" in ann.cannot("plot/give 1 = Cy")
    ann.does("plot/give 1 = Bob")
    assert prize_dice(bob) == ["Tram Boss"] and "given already" in ann.cannot("plot/give 1 = Ann")
    assert "Tram Boss, held by Bob" in cy.does("group Night")


def test_a_holder_cannot_claim_it_again_and_nobody_shelters_behind_a_block(ann, bob, won):
    assert "yours already" in ann.cannot("plot/claim Harbourmaster = Still mine.")
    bob.does("block Ann", "plot/claim Harbourmaster = Bob runs the harbour.")
    assert "You have blocked Ann" in bob.cannot(f"plot/push {Plot.objects.latest('id').pk} = Quietly.")


def test_a_title_that_the_world_offers_must_first_be_won_there(ann, load):
    load('[plots.ram]\nruleset = "feegle"\ntitle = "Ram"\nending = "Lifted."\ndice = 4\nprize = "Ram Lifter"')
    assert "won in plot 1" in ann.cannot("plot/claim the ram lifter = Easy.")


def test_whoever_loses_a_title_with_its_fact_is_told(game, ann, won):
    game.admin.does(f"fact/void {won.fact_id} = A mistake.")
    game.tick()
    assert "lost the title Harbourmaster" in ann.read()
