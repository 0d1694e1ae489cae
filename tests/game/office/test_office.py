from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import creation
from game.clock import DAY, HOUR
from game.office import contest, odds, sheets
from game.office.rules import Office
from game.office.state import APTITUDES, CORPORATE
from game.refusal import Refusal
from tests.game.table import Play, rounds
from tests.game.wandering import wander


def new_table():
    return Play(Office(), Meg="manager", Eve="employee", Joe="joker", Max="climber")


@pytest.fixture
def table():
    return new_table()


def roll(table, winner):
    table.play(
        *(f"{who.name}: ready" for who in table.conflict.principals), dice=rounds(winner, *table.sizes())
    )


def souls(table):
    return [table.sheet(name).soul for name in table.people]


def test_the_worked_example(table):
    table.open("Meg", "Eve", contest.challenge, "productivity")
    assert table.sizes() == (4, 1)
    table.play("Meg: ready", "Eve: ready", dice=[3, 4, 2, 5, 6])
    assert (table.conflict.winner, table.conflict.cap) == ("acting", 3)
    table.play("Meg: offer 2 = You work the weekend.", "Eve: agree")
    assert table.sheet("Eve").soul == 8
    assert "Eve promises Meg: You work the weekend." in table.conflict.aftermath


@pytest.mark.parametrize(
    ("first", "second", "aptitude", "sizes"),
    [
        ("Eve", "Meg", "charm", (6, 1)),
        ("Meg", "Eve", "charm", (1, 6)),
        ("Eve", "Meg", "teamwork", (2, 4)),
        ("Eve", "Joe", "teamwork", (4, 2)),
        ("Eve", "Joe", "charm", (3, 2)),
        ("Meg", "Max", "charm", (2, 4)),
        ("Meg", "Max", "loyalty", (2, 3)),
    ],
)
def test_dice_double_by_the_opponents_role_for_defenders_and_peers_too(table, first, second, aptitude, sizes):
    table.open(first, second, contest.challenge, aptitude)
    assert table.sizes() == sizes


def test_each_realm_cycles_by_itself_and_defending_moves_neither(table):
    for aptitude in (*CORPORATE, "charm"):
        table.open("Meg", "Eve", contest.challenge, aptitude)
        table.play("Meg: concede")
        table.expire() if not table.conflict.closed else None
    assert table.state("Meg")["usable"] == ["productivity", "wit", "nerve", "empathy"]
    assert table.state("Eve")["usable"] == list(APTITUDES)
    with pytest.raises(Refusal, match="Use productivity"):
        table.open("Meg", "Eve", contest.challenge, "teamwork")


def test_burned_and_lent_dice_are_not_doubled_and_supporters_share_the_loss(table):
    table.open("Eve", "Meg", contest.challenge, "charm")
    table.play("Eve: burn 2", "Joe: support Eve", "Max: support Meg")
    assert table.sizes() == (9, 2)
    table.play("Eve: ready", "Meg: ready", dice=[1] * 9 + [6, 6])
    table.play("Meg: inflict 7")
    assert souls(table) == [10, 1, 3, 10]


@pytest.mark.parametrize(
    ("soul", "moves", "reason"),
    [
        (10, ["burn 4"], "limit is 3"),
        (10, ["burn 3", "burn 1"], "At most 3"),
        (3, ["burn 3"], "last point"),
        (1, ["burn 1"], "last point"),
        (10, ["burn 0"], "from 1"),
    ],
)
def test_limits_on_burning(table, soul, moves, reason):
    table.sheet("Eve").soul = soul
    table.open("Eve", "Meg", contest.challenge, "charm")
    table.play(*(f"Eve: {each}" for each in moves[:-1]))
    assert reason in table.refusal(f"Eve: {moves[-1]}")


def test_the_higher_rank_wins_a_tie(table):
    table.open("Eve", "Meg", contest.challenge, "teamwork")
    roll(table, "=")
    assert table.conflict.winner == "resisting"


@pytest.mark.parametrize(("answer", "aptitude"), [("Joe: counter empathy", "empathy"), (None, "wit")])
def test_equals_who_tie_start_afresh_in_a_personal_aptitude_outside_the_cycle(table, answer, aptitude):
    table.open("Eve", "Joe", contest.challenge, "teamwork")
    table.play("Eve: burn 1", "Meg: support Eve")
    roll(table, "=")
    assert "no personal aptitude" in table.refusal("Joe: counter loyalty")
    assert "Joe's turn" in table.refusal("Eve: counter wit")
    table.play(answer) if answer else table.expire()
    assert table.sizes() == (2, table.sheet("Joe").aptitudes[aptitude])
    roll(table, "r")
    table.play("Joe: inflict 1")
    assert (souls(table)[:2], table.sheet("Eve").resting) == ([10, 8], ["teamwork"])


def test_equal_pools_do_no_damage(table):
    table.open("Eve", "Joe", contest.challenge, "productivity")
    roll(table, "a")
    assert (table.conflict.closed, souls(table)) == (True, [10] * 4)


def test_the_winner_offers_at_most_twice_silence_refuses_and_a_silent_winner_takes_nothing(table):
    table.open("Meg", "Eve", contest.challenge, "productivity")
    roll(table, "a")
    assert "from 0 to 2" in table.refusal("Meg: offer 3 = All of it.")
    assert "from 0 to 3" in table.refusal("Meg: inflict 4")
    table.play("Meg: offer 2 = This.", "Eve: refuse", "Meg: offer 1 = That.")
    assert "inflict" in table.options("Meg")
    table.expire()
    assert "two offers" in table.refusal("Meg: offer 0 = The other.")
    table.expire()
    assert (table.conflict.closed, souls(table)) == (True, [10] * 4)


def test_conceding_loses_at_the_pools_as_they_stand_and_frees_the_supporters(table):
    table.open("Meg", "Eve", contest.challenge, "productivity")
    table.play("Joe: support Eve", "Eve: concede", "Meg: inflict 2")
    assert (table.conflict.cap, souls(table)) == (2, [10, 8, 10, 10])


def test_calling_in_sick(table):
    table.sheet("Eve").soul = 4
    table.change("Eve", sheets.call_in_sick)
    with pytest.raises(Refusal, match="off sick"):
        table.open("Meg", "Eve", contest.challenge, "loyalty")
    table.pass_game_time(HOUR)
    assert table.sheet("Eve").soul == 7
    with pytest.raises(Refusal, match="again in 23 hours"):
        table.change("Eve", sheets.call_in_sick)
    with pytest.raises(Refusal, match="Managers cannot"):
        table.change("Meg", sheets.call_in_sick)


def test_anyone_at_zero_is_burnt_out_for_a_day_and_comes_back_at_half(table):
    table.sheet("Meg").soul = 2
    table.open("Eve", "Meg", contest.challenge, "charm")
    table.play("Max: support Meg")
    roll(table, "a")
    table.play("Eve: inflict 4")
    assert souls(table) == [0, 10, 10, 8]
    table.open("Eve", "Joe", contest.challenge, "wit")
    assert "burnt out" in table.refusal("Meg: support Joe")
    table.pass_game_time(DAY)
    assert table.sheet("Meg").soul == 5


def test_templates_keep_to_the_budget_and_drafts_are_held_to_it(table):
    for template in table.rules.templates.values():
        assert sheets.lacks(creation.from_template(table.rules, template, table.rates)) == []
    table.change("Eve", sheets.set_field, "charm", "4")
    assert len(sheets.lacks(table.sheet("Eve"))) == 2


@pytest.mark.parametrize(("mine", "theirs"), [(1, 1), (4, 1), (3, 4), (9, 6)])
def test_odds_agree_with_icepool(mine, theirs):
    a, b = mine @ icepool.d6, theirs @ icepool.d6
    assert odds.outcomes(mine, theirs, None) == tuple(
        each.probability(True) for each in (a > b, a == b, a < b)
    )
    assert odds.outcomes(mine, theirs, "acting")[0] == (a >= b).probability(True)


@pytest.mark.slow
@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_random_play_keeps_every_sheet_within_bounds(seed):
    table, random = new_table(), Random(seed)

    def begin(first, second, seed):
        if random.random() < 0.1:
            table.change(first, sheets.call_in_sick)
        table.open(first, second, contest.challenge, random.choice(APTITUDES), seed=seed)

    def check():
        for sheet in table.sheets.values():
            assert 0 <= sheet.soul <= 10
            assert (sheet.soul == 0) == bool(sheet.leave and sheet.leave.cause == "burnout")
            assert len({*sheets.usable(sheet), *sheet.committed.values()}) >= 2

    wander(table, random, begin, check, steps=150)


def test_an_offer_under_a_cap_of_one_is_put_in_plain_words(table):
    table.open("Meg", "Eve", contest.challenge, "loyalty")
    table.conflict.cap = 1
    offer = next(verb for verb in table.rules.verbs if verb.name == "offer")
    assert "take no soul" in offer.offer(table.table(), table.people["Meg"]).meaning
