"""Exact arithmetic on sums of dice."""

import itertools
import re
from fractions import Fraction
from functools import cache, lru_cache

from game.refusal import Refusal
from game.text import bare, number

MOST_DICE = 200
"""On one side of an `odds` question."""


@cache
def _ways(dice: int) -> tuple[int, ...]:
    """In how many ways these dice make each sum, from zero up."""
    if dice == 0:
        return (1,)
    fewer = _ways(dice - 1)
    return tuple(sum(fewer[max(0, total - 6) : total]) for total in range(6 * dice + 1))


@lru_cache(maxsize=1024)
def contest(first: int, second: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that the first pool's sum is higher than the second's, equal to it, and lower."""
    mine, theirs = _ways(first), _ways(second)
    below = [0, *itertools.accumulate(theirs)]
    higher = sum(ways * below[min(total, len(theirs))] for total, ways in enumerate(mine))
    equal = sum(a * b for a, b in zip(mine, theirs, strict=False))
    every = 6 ** (first + second)
    return Fraction(higher, every), Fraction(equal, every), Fraction(every - higher - equal, every)


def percent(chance: Fraction) -> str:
    """To a tenth of a percent. Only what is certain reads as 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    if Fraction(999, 1000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def parse_pools(typed: str) -> tuple[int, int]:
    """The two numbers of dice in `4 vs 3`."""
    found = re.fullmatch(r"(-?\d+) ?(?:vs?\.?|versus|against|,| ) ?(-?\d+)", bare(typed))
    if not found:
        raise Refusal("Give two numbers of dice, as in 'odds 4 vs 3'.")
    first, second = (number(each, 1, MOST_DICE, "Each side's dice") for each in found.groups())
    return first, second
