import collections
import hashlib
import hmac
import itertools

import pytest

from game import dice, house, names, text
from game.clock import Clock, exactly, parse_duration
from game.refusal import Refusal


def test_dice_follow_the_published_recipe():
    seed = bytes(range(32))
    stream = b"".join(hmac.new(seed, b"%d" % n, hashlib.sha256).digest() for n in range(40))
    expected = [byte % 6 + 1 for byte in stream if byte < 252]
    assert len(expected) < len(stream)
    assert list(itertools.islice(dice.seeded(seed.hex()), len(expected))) == expected
    assert next(dice.seeded(seed.hex(), drawn=100)) == expected[100]
    assert dice.commitment(seed.hex()) == hashlib.sha256(seed).hexdigest()


def test_dice_are_fair():
    counts = collections.Counter(itertools.islice(dice.seeded("ab" * 32), 60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_700 < each < 10_300 for each in counts.values())


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("30m", 1800),
        ("1h30m", 5400),
        ("2 days", 172_800),
        ("1W", 604_800),
        ("1.5 h.", 5400),
        ("0", 0),
    ],
)
def test_durations(typed, seconds):
    assert parse_duration(typed) == seconds
    assert parse_duration(exactly(seconds)) == seconds


@pytest.mark.parametrize("typed", ["", "5", "-1h", "nan", "1e9s", "1h soon", "h"])
def test_what_is_no_duration(typed):
    with pytest.raises(Refusal, match="like 90s"):
        parse_duration(typed)


@pytest.mark.parametrize("typed", ["nan", "inf", "-1", "1e99", "fast", ""])
def test_a_speed_must_be_a_finite_number_in_range(typed):
    with pytest.raises(Refusal, match="a number from 0"):
        house.SPEED.parse(typed)


def test_the_clock_runs_from_its_anchor_and_never_before_it():
    clock = Clock(real=100, game=5000, speed=4)
    assert (clock.at(110), clock.at(90)) == (5040, 5000)


NAMES = ["Ann", "Annabel", "Gun", "Gun Nut", "Zoë", "Dad's Gun", "Smoke and Mirrors", "Smoke", "Unit-7"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", "Ann"),
        ("ANNA", "Annabel"),
        ("gun.", "Gun"),
        ("gun\u00a0 n", "Gun Nut"),
        ("zoe,", "Zoë"),
        ("Dad’s", "Dad's Gun"),
        ("nut", "Gun Nut"),
        ("“Unit–7”", "Unit-7"),
    ],
)
def test_names_match_as_people_type_them(typed, meant):
    assert names.choose(typed, NAMES, "name") == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Gun and Ann", ["Gun", "Ann"]),
        ("Gun, Ann, and Zoe,", ["Gun", "Ann", "Zoë"]),
        ("smoke and mirrors and gun", ["Smoke and Mirrors", "Gun"]),
        ("smoke and gun nut.", ["Smoke", "Gun Nut"]),
    ],
)
def test_lists_split_at_and_unless_it_is_in_a_name(typed, meant):
    assert [names.choose(each, NAMES, "name") for each in names.split_list(typed, NAMES)] == meant


@pytest.mark.parametrize(
    ("real", "fake"),
    [("Ann", "Аnn"), ("Bill", "BiII"), ("Bob", "B0b"), ("Zoe", "Zoë"), ("Tom", "Torn"), ("Ann", "Ａｎｎ")],
)
def test_look_alike_names_share_a_skeleton(real, fake):
    assert names.skeleton(real) == names.skeleton(fake)


def test_names_that_merely_resemble_each_other_do_not():
    assert len({names.skeleton(each) for each in ("Kai", "Kal", "Ann", "Anne", "Иван", "李明", "李朋")}) == 7


def test_control_characters_are_dropped_and_nothing_else():
    assert text.clean("a\x1b[31m\x00\x07\x9b\u202eb |r {x} 👩‍🚀") == "a[31mb |r {x} 👩‍🚀"


def test_substitutions():
    assert text.prose("a%rb%Tc 100% %%r") == "a\nb\tc 100% %r"
