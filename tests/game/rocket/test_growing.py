"""Retraining, and what a new sheet must wait for."""

import pytest

from game import creation
from game.clock import WEEK
from game.refusal import Refusal
from game.rocket.retraining import retrain


def test_one_trait_is_replaced_or_moved_each_week_and_the_sheet_keeps_the_history(table):
    table.change("Bob", retrain, "Brawler", "Boxer")
    table.pass_game_time(WEEK - 1)
    with pytest.raises(Refusal, match="can again in 1 second"):
        table.change("Bob", retrain, "Boxer", "stealth")
    table.pass_game_time(1)
    table.change("Bob", retrain, "Boxer", "Stealth")
    assert table.trait("Bob", "Boxer")["attribute"] == "stealth"
    assert [each.text for each in table.sheet("Bob").retrained] == [
        "Boxer takes the place of Brawler.",
        "Boxer moves from Physical to Stealth.",
    ]
    assert table.rules.lacks(table.sheet("Bob"), table.rates) == []


@pytest.mark.parametrize(
    ("trait", "new", "why"),
    [
        ("Dark Overcoat", "social", "at least 2"),
        ("S1", "physical", "at most 5"),
        ("Brawler", "physical", "Physical already"),
        ("Brawler", "Dark Overcoat", "already a Dark Overcoat"),
        ("Brawler", "Club (gear)", "At most 6"),
    ],
)
def test_retraining_keeps_to_the_creation_limits(table, trait, new, why):
    for field, value in (
        ("physical", "Brawler, P2, P3, P4, P5"),
        ("social", "S1 (data), S2 (data), S3 (data), S4 (data)"),
    ):
        creation.set_field(table.rules, table.sheet_set, table.sheet("Bob"), field, value)
    with pytest.raises(Refusal, match=why):
        table.change("Bob", retrain, trait, new)


def test_a_trait_that_is_away_cannot_be_retrained_to_get_it_back(table):
    table.challenge()
    table.play("Ann: bid Climber")
    table.roll("rrr")
    with pytest.raises(Refusal, match="Climber is lost"):
        table.change("Ann", retrain, "Climber", "Runner")
