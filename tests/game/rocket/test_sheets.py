import pytest

from game import creation
from game.clock import HOUR, MINUTE
from game.refusal import Refusal
from game.rocket.state import EQUIPMENT


def lose(table, *traits):
    table.challenge()
    table.play(f"Ann: bid {', '.join(traits)}")
    table.roll("rrr")


def test_lost_traits_return_one_an_hour_oldest_loss_first(table):
    lose(table, "Grappling Line", "Climber")
    table.pass_game_time(HOUR - 1)
    assert len(table.having("Ann", "lost")) == 2
    table.pass_game_time(1)
    assert table.having("Ann", "lost") == ["Climber"]
    assert [each.text for each in table.news] == ["Grappling Line is back."]


def test_a_new_loss_does_not_restart_the_hour_already_running(table):
    lose(table, "Climber")
    table.pass_game_time(40 * MINUTE)
    lose(table, "Grappling Line")
    assert [table.trait("Ann", name)["returns"] for name in ("Climber", "Grappling Line")] == [HOUR, 2 * HOUR]


def test_a_trait_that_returns_mid_conflict_may_be_bid(table):
    lose(table, "Climber")
    table.challenge()
    assert "Climber is lost. It returns in 1 hour" in table.refusal("Ann: bid Climber")
    table.pass_game_time(HOUR)
    table.play("Ann: bid Climber")
    assert table.sizes() == (2, 1)


def test_a_new_rate_applies_at_once_to_what_is_waiting(table):
    lose(table, "Climber", "Grappling Line")
    table.tuned["rocket.recovery.trait"] = 10 * MINUTE
    assert table.trait("Ann", "Grappling Line")["returns"] == 20 * MINUTE


@pytest.mark.parametrize("size", [12, 17, 30])
def test_every_template_is_a_legal_sheet_at_any_budget(table, size):
    table.tuned["rocket.sheet.traits"] = size
    for template in table.rules.templates.values():
        sheet = creation.from_template(table.rules, template, table.rates)
        assert table.rules.lacks(sheet, table.rates) == []
        assert size < 17 or {trait.equipment for trait in sheet.traits} >= set(EQUIPMENT)


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ("Quick", "Physical has 1 Trait, and needs 2 to 5."),
        ("A1, A2, A3, A4, A5, A6", "Physical has 6 Traits, and needs 2 to 5."),
        ("A1, A2", "The sheet has 16 Traits, and needs exactly 17."),
        ("A1 (gear), A2 (Data), A3", "7 Traits are Equipment, and at most 6 may be."),
    ],
)
def test_a_draft_says_what_it_lacks(table, value, problem):
    table.change("Ann", table.rules.set_field, "physical", value)
    assert problem in table.rules.lacks(table.sheet("Ann"), table.rates)


@pytest.mark.parametrize("value", ["Quick, quick", "Quick, SOFT STEP", "all, Quick", "x" * 41])
def test_a_trait_needs_a_usable_name_of_its_own(table, value):
    with pytest.raises(Refusal):
        table.change("Ann", table.rules.set_field, "physical", value)
