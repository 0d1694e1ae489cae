import itertools
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.conflict import HOUSE, Flight
from game.feegle import odds, rolling
from game.feegle.rules import Feegle
from game.feegle.state import HOUSE_ORDER
from tests.game.table import Play
from tests.game.wandering import wander


def new_table():
    return Play(Feegle(), Rob="brawler", Dee="piper", Wul="reiver")


@pytest.fixture
def table():
    return new_table()


def roll(table, faces, *declared, wailey=2, **sheet):
    """Dee is DM. `faces` are Willpower, Drunkenness, Wyrd and Wailey in turn, with spaces between for the reader."""
    for name, value in sheet.items():
        setattr(table.sheet("Rob"), name, value)
    table.open("Rob", "Dee", rolling.call_for_roll, str(wailey), "A dog.", starter="Dee")
    table.play(*(f"Rob: {each}" for each in (*declared, "ready")), dice=map(int, faces.replace(" ", "")))


def numbers(table):
    sheet = table.sheet("Rob")
    return sheet.willpower, sheet.drunkenness, sheet.wyrd, sheet.crivens


@pytest.mark.parametrize(
    ("faces", "winner"), [("136 22", "acting"), ("346 22", "resisting"), ("456 44", "acting")]
)
def test_ones_to_threes_succeed_and_the_feegle_wins_by_matching(table, faces, winner):
    roll(table, faces)
    assert table.conflict.winner == winner
    assert [(each.side, each.label) for each in table.conflict.rolls] == [
        ("Rob", "willpower"),
        ("Dee", "wailey"),
    ]


@pytest.mark.parametrize(
    ("faces", "dominant"),
    [
        ("115 6 4 55", "drunkenness"),
        ("126 1 1 56", "wailey"),
        ("116 6 6 44", "willpower"),
        ("111 5 6 45", "wyrd"),
    ],
)
def test_the_highest_die_dominates_then_the_next_then_the_pool_with_dice_left(table, faces, dominant):
    roll(table, faces, drunkenness=1, wyrd=1)
    assert table.conflict.hands["acting"].dominant == dominant


@pytest.mark.parametrize(
    ("answer", "expected"), [("Dee: dominant drunk", (3, 2, 1, 0)), (None, (3, 1, 1, 1))]
)
def test_the_dm_settles_a_complete_tie_and_silence_follows_the_house_order(table, answer, expected):
    roll(table, "111 6 6 44", drunkenness=1, wyrd=1)
    assert "no tied pool" in table.refusal("Dee: dominant wailey")
    table.play(answer) if answer else table.expire()
    assert numbers(table) == expected


def test_a_drink_is_for_keeps_and_drunkenness_rises_again_when_it_dominates(table):
    roll(table, "111 6 44", "drink")
    assert numbers(table) == (3, 2, 0, 0)


def test_added_wyrd_is_for_one_roll_and_marks_a_box_when_it_dominates(table):
    roll(table, "111 1116 44", "wyrd 4")
    assert numbers(table) == (3, 0, 0, 1)


@pytest.mark.parametrize(
    ("sheet", "moves", "reason"),
    [
        ({}, ["wyrd 7"], "from 1 to 6"),
        ({"wyrd": 4}, ["wyrd 5"], "from 1 to 4"),
        ({}, ["drink", "wyrd 1"], "never both"),
        ({}, ["wyrd 1", "drink"], "never both"),
        ({}, ["drink", "drink"], "had your drink"),
        ({"drunkenness": 5}, ["drink"], "no drinking by choice"),
    ],
)
def test_limits_on_declaring(table, sheet, moves, reason):
    for name, value in sheet.items():
        setattr(table.sheet("Rob"), name, value)
    table.open("Rob", HOUSE, rolling.attempt, "Lift it.")
    table.play(*(f"Rob: {each}" for each in moves[:-1]))
    assert reason in table.refusal(f"Rob: {moves[-1]}")


@pytest.mark.parametrize(
    ("consequence", "expected", "descriptor", "flights"),
    [
        ("drink", (3, 2, 0, 0), "Mad", []),
        ("sober", (3, 0, 0, 0), "Mad", []),
        ("crivens", (3, 1, 0, 1), "Mad", []),
        ("flee", (3, 1, 0, 0), "Mad", [Flight(1, "north")]),
        ("descriptor soggy", (3, 1, 0, 0), "Soggy", []),
        ("none", (3, 1, 0, 0), "Mad", []),
    ],
)
def test_each_consequence_of_a_loss(table, consequence, expected, descriptor, flights):
    roll(table, "456 4 11", drunkenness=1)
    table.play(f"Dee: consequence {consequence}")
    if not table.conflict.closed:
        table.play("Rob: recover none")
    assert (numbers(table), table.sheet("Rob").descriptor, table.conflict.flights) == (
        expected,
        descriptor,
        flights,
    )


def test_wailey_dominating_a_loss_gives_a_second_consequence_but_never_the_same(table):
    roll(table, "444 16")
    table.play("Dee: consequence drink")
    for again in ("drink", "sober"):
        assert "twice" in table.refusal(f"Dee: consequence {again}")
    table.play("Dee: consequence crivens")
    assert (table.conflict.closed, numbers(table)) == (True, (3, 1, 0, 1))


def test_wailey_dominating_a_win_gives_one_and_a_silent_dm_imposes_nothing(table):
    roll(table, "111 66")
    assert (table.conflict.winner, table.waiting()) == ("acting", ["Dee"])
    table.expire()
    assert (table.conflict.closed, numbers(table), table.sheet("Dee").played) == (True, (3, 0, 0, 0), False)


def test_beyond_five_he_passes_out_and_the_result_stands(table):
    roll(table, "111 11116 44", drunkenness=5)
    assert (table.conflict.winner, table.sheet("Rob").retired) == ("acting", "Passed out.")


def test_willpower_can_pull_him_back_since_leaving_play_is_checked_last(table):
    roll(table, "456 44444 11", drunkenness=5, crivens=1)
    table.play("Dee: consequence drink")
    table.expire()
    assert (numbers(table), table.sheet("Rob").retired) == ((3, 5, 0, 1), "")


def test_otherwise_silence_clears_a_box(table):
    roll(table, "116 11 44", drunkenness=2, crivens=2)
    table.expire()
    assert numbers(table) == (3, 2, 0, 1)


def test_with_no_box_left_the_wyrd_runs_riot_and_takes_a_willpower(table):
    roll(table, "111 6 44", "wyrd 1", crivens=3)
    assert table.waiting() == ["Rob"]
    table.play("Rob: riot The sheep float away.")
    assert numbers(table) == (2, 0, 1, 0)


def test_a_consequence_can_cause_the_riot_that_takes_his_last_willpower(table):
    roll(table, "6 44 11", willpower=1, wyrd=2, crivens=3)
    table.play("Dee: consequence crivens")
    table.expire()
    assert (numbers(table), "legend" in table.sheet("Rob").retired) == ((0, 0, 3, 0), True)


@pytest.mark.parametrize("silent", [True, False])
def test_a_feegle_may_decline_a_dms_roll_at_no_cost(table, silent):
    table.open("Rob", "Dee", rolling.call_for_roll, "12", "A dragon.", starter="Dee")
    table.expire() if silent else table.play("Rob: refuse")
    assert (table.conflict.outcome, table.sheet("Rob").played) == ("declined", False)


def test_the_house_chooses_by_a_fair_die(table):
    table.open("Rob", HOUSE, rolling.attempt, "Lift it.")
    table.play("Rob: ready", dice=[4, 5, 6, 1, 1, 1, 1, 5, 2, 1])  # four choices, so the 5 is rolled again
    assert [each.faces for each in table.conflict.rolls if each.label == "house"] == [(5,), (2,)]
    assert numbers(table) == (3, 0, 0, 1)


def test_between_feegles_the_defender_wins_a_tie_and_each_reads_the_others_dice_as_wailey(table):
    table.open("Rob", "Wul", rolling.challenge, "The jug.")
    assert "Wul's turn" in table.refusal("Rob: drink")
    table.play("Wul: agree", "Rob: ready", "Wul: ready", dice=[1, 4, 4, 1, 4, 6])
    assert table.conflict.winner == "resisting"
    table.play("Wul: consequence crivens", "Wul: consequence drink")
    assert [hand.dominant for hand in table.conflict.hands.values()] == ["wailey", "willpower"]
    assert table.conflict.closed


@pytest.mark.parametrize("sizes", [(3, 0, 0, 2), (2, 1, 1, 2), (1, 2, 2, 1), (1, 1, 1, 1), (3, 0, 0, 3)])
def test_odds_agree_with_counting_every_roll(sizes):
    pools = dict(zip(("willpower", "drunkenness", "wyrd", "wailey"), sizes, strict=True))
    wins, dominant = 0, Counter()
    for faces in itertools.product(range(1, 7), repeat=sum(sizes)):
        dice = iter(faces)
        rolled = {pool: sorted(itertools.islice(dice, size), reverse=True) for pool, size in pools.items()}
        dominant[max(HOUSE_ORDER, key=rolled.get)] += 1
        wins += sum(face < 4 for face in faces) >= 2 * sum(face < 4 for face in rolled["wailey"])
    every = 6 ** sum(sizes)
    assert odds.win(sum(sizes[:3]), sizes[3]) == Fraction(wins, every)
    assert odds.dominance(pools) == {pool: Fraction(dominant[pool], every) for pool in pools}


def test_the_largest_pools_still_add_up():
    assert sum(odds.dominance({"willpower": 3, "drunkenness": 5, "wyrd": 8, "wailey": 16}).values()) == 1


@pytest.mark.slow
@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_random_play_keeps_every_sheet_within_bounds(seed):
    table, random = new_table(), Random(seed)

    def begin(first, second, seed):
        random.choice(
            [
                lambda: table.open(first, HOUSE, rolling.attempt, "Lift it.", seed=seed),
                lambda: table.open(
                    first, second, rolling.call_for_roll, "5", "A dog.", starter=second, seed=seed
                ),
                lambda: table.open(first, second, rolling.challenge, "The jug.", seed=seed),
            ]
        )()

    def check():
        settling = any(each.phase == "aftermath" for each in table.conflicts)
        for sheet in table.sheets.values():
            assert (
                sheet.willpower + sheet.wyrd == 3 and 0 <= sheet.crivens <= 3 and 0 <= sheet.drunkenness <= 6
            )
            assert settling or bool(sheet.retired) == (sheet.drunkenness == 6 or sheet.willpower == 0)

    wander(table, random, begin, check, steps=200)


def test_a_dm_may_lower_the_wyrd_before_the_roll(table):
    table.open("Rob", "Dee", rolling.call_for_roll, "2", "A dog.", starter="Dee")
    table.play("Rob: wyrd 4")
    assert "Only a DM" in table.refusal("Rob: lower 2") and "from 1 to 3" in table.refusal("Dee: lower 4")
    table.play("Dee: lower 2", "Rob: ready")
    assert len(table.conflict.hands["acting"].dice["wyrd"]) == 2


def test_a_feegle_whose_wyrd_is_lowered_must_be_ready_again(table):
    table.open("Rob", "Dee", rolling.challenge, "The jug.")
    table.play("Dee: wyrd 3", "Dee: ready", "Rob: lower 1")
    assert table.waiting() == ["Rob", "Dee"]
