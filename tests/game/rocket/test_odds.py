from fractions import Fraction

import icepool
import pytest

from game import chances
from game.refusal import Refusal
from game.rocket import odds


def by_icepool(mine, theirs):
    """Play the rounds out as a chain of scores, which shares nothing with the closed form."""
    difference = (mine @ icepool.d6 - theirs @ icepool.d6).reroll([0], depth="inf")
    takes = difference > 0
    score = icepool.Die([(0, 0)])
    for _ in range(5):
        score = icepool.map(
            lambda s, won: s if 3 in s else (s[0] + won, s[1] + (not won)), score, takes, star=False
        )
    return {name: score.probability((3, lost)) for lost, name in enumerate(("total", "critical", "basic"))}


@pytest.mark.parametrize(
    ("mine", "theirs"), [(1, 1), (2, 1), (4, 3), (3, 4), (1, 7), (7, 1), (9, 8), (60, 59)]
)
def test_margins_agree_with_icepool(mine, theirs):
    assert odds.margins(mine, theirs) == by_icepool(mine, theirs)
    assert odds.win(mine, theirs) + odds.win(theirs, mine) == 1


def test_four_dice_beat_three_94_times_in_100():
    assert round(odds.win(4, 3) * 100) == 94


def test_only_what_is_certain_reads_as_certain():
    shown = [chances.percent(Fraction(n, 10_000)) for n in (0, 1, 5000, 9999, 10_000)]
    assert shown == ["0%", "under 0.1%", "50%", "over 99.9%", "100%"]


@pytest.mark.parametrize("typed", ["201 vs 3", "0 vs 3", "4", "-1 vs 2", "9" * 5000 + " vs 1"])
def test_pools_past_the_limit_are_refused(typed):
    with pytest.raises(Refusal):
        chances.parse_pools(typed)
