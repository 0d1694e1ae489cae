"""A character in several conflicts at once."""

from game.clock import DAY, HOUR
from game.rocket import combat, heist, narrative
from tests.game.rocket.conftest import new_table
from tests.game.table import rounds

TRAIT, PIECE = "Knows the Alleys", "Dark Overcoat"


def staked(*traits):
    """Bob has bid some Stealth Traits in conflict 1, against Cy."""
    table = new_table()
    table.tuned["guard.victim"] = 0
    table.open("Bob", "Cy", combat.attack, "stealth")
    table.play(f"Bob: bid {', '.join(traits)}", conflict=1)
    return table


def finish(table, key, winners):
    conflict = table.conflicts[key - 1]
    sizes = (table.rules.size(table.table(conflict), side) for side in ("acting", "resisting"))
    table.play(
        *(f"{who.name}: ready" for who in conflict.principals), dice=rounds(winners, *sizes), conflict=key
    )


def test_a_staked_trait_cannot_be_bid_in_a_narrative_conflict_or_to_attack():
    table = staked(TRAIT)
    table.open("Ann", "Bob", narrative.challenge, "stealth", "So.", "Not so.")
    assert "staked in conflict 1" in table.refusal(f"Bob: bid {TRAIT}")
    table.open("Bob", "Di", combat.attack, "stealth")
    assert "staked in conflict 1" in table.refusal(f"Bob: bid {TRAIT}")


def test_a_trait_bid_in_two_conflicts_is_lost_only_once():
    table = staked(TRAIT)
    table.open("Ann", "Bob", heist.heist, "Old Revolver")
    table.play("Ann: bid all", f"Bob: bid {TRAIT}")
    finish(table, 2, "aarra")
    assert table.having("Bob", "lost") == [TRAIT]
    table.pass_game_time(HOUR)
    assert table.having("Bob", "staked") == [TRAIT]
    finish(table, 1, "rrr")
    assert table.having("Bob", "lost") == []


def test_a_loan_can_be_bid_only_in_the_conflict_that_it_is_for():
    table = staked(TRAIT)
    table.play("Ann: lend Bob = Lockpicks")
    table.open("Di", "Bob", combat.attack, "stealth")
    assert "lent for conflict 1" in table.refusal("Bob: bid Lockpicks")


def test_the_spoils_of_a_staked_piece_take_hold_when_it_comes_free():
    table = staked(PIECE)
    table.open("Ann", "Bob", heist.heist, PIECE)
    table.play("Ann: bid Soft Step")
    finish(table, 2, "aara")
    table.play("Ann: spoils steal")
    table.pass_game_time(5 * DAY)
    assert table.having("Bob", "staked") == [PIECE]
    finish(table, 1, "aaa")
    assert table.having("Bob", "stolen") == [PIECE] and PIECE in table.having("Ann", "ready")
    table.pass_game_time(DAY)
    assert PIECE in table.having("Bob", "ready")


def test_of_two_heists_on_one_piece_the_second_finds_it_gone():
    table = new_table()
    for key, thief in enumerate(("Ann", "Cy"), start=1):
        table.open(thief, "Bob", heist.heist, PIECE)
        table.play(f"{thief}: bid all", conflict=key)
    finish(table, 1, "aaa")
    finish(table, 2, "aarra")
    table.play("Ann: spoils none", conflict=1)
    assert "gone already" in table.conflicts[0].aftermath[0] and table.having("Bob", "disabled") == [PIECE]


def test_staking_every_trait_elsewhere_is_no_shield_against_wounds():
    table = staked(TRAIT, PIECE)
    table.open("Ann", "Bob", combat.attack, "stealth")
    table.play("Ann: bid Soft Step")
    finish(table, 2, "aara")
    assert table.having("Bob", "wounded") == [TRAIT, PIECE]


def test_a_follow_up_bonus_joins_only_one_combat_at_a_time():
    table = new_table()
    table.open("Ann", "Bob", heist.heist, PIECE)
    table.play("Ann: bid Soft Step")
    finish(table, 1, "rrr")
    for _ in range(2):
        table.open("Bob", "Ann", combat.attack, "social")
    assert [each.follow_up for each in table.conflicts[1:]] == [3, 0]
    table.play("Bob: concede", conflict=2)
    table.open("Bob", "Ann", combat.attack, "social")
    assert table.conflict.follow_up == 3
