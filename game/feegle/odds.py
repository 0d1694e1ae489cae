"""The exact chances of a Feegle's roll."""

import itertools
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from game.chances import percent
from game.dice import dice
from game.feegle.state import COLOURS, HOUSE_ORDER, Pool
from game.screen import Block, Line, title

type _Pools = tuple[tuple[Pool, int], ...]


def win(mine: int, theirs: int, *, ties_win: bool = True) -> Fraction:
    """Every die is a coin, so my successes plus their failures are one binomial."""
    needed = theirs if ties_win else theirs + 1
    return Fraction(
        sum(comb(mine + theirs, n) for n in range(needed, mine + theirs + 1)), 2 ** (mine + theirs)
    )


def dominance(pools: dict[Pool, int]) -> dict[Pool, Fraction]:
    """The chance that each pool dominates, with a complete tie settled in the house order."""
    found = _from_face(6, tuple((pool, pools[pool]) for pool in HOUSE_ORDER if pools.get(pool)))
    return {pool: found.get(pool, Fraction(0)) for pool in pools}


@lru_cache(maxsize=8192)
def _from_face(face: int, tied: _Pools) -> dict[Pool, Fraction]:
    """Comparing highest dice is comparing who has most sixes, then most fives, and so on.

    `tied` holds the pools that are level so far, each with its dice that show `face` or less.
    """
    if len(tied) == 1 or face == 0:
        return {tied[0][0]: Fraction(1)}
    chances: dict[Pool, Fraction] = defaultdict(Fraction)
    for most in range(max(left for _, left in tied) + 1):
        for size in range(1, len(tied) + 1):
            for level in itertools.combinations(tied, size):
                weight = prod(_exactly(left, most, face) for _, left in level) * prod(
                    sum(_exactly(left, fewer, face) for fewer in range(most))
                    for pool, left in tied
                    if (pool, left) not in level
                )
                if weight:
                    for pool, chance in _from_face(
                        face - 1, tuple((pool, left - most) for pool, left in level)
                    ).items():
                        chances[pool] += weight * chance
    return dict(chances)


@lru_cache(maxsize=8192)
def _exactly(dice: int, showing: int, face: int) -> Fraction:
    """That so many of these dice, none of them higher than `face`, show it."""
    return (
        Fraction(comb(dice, showing) * (face - 1) ** (dice - showing), face**dice)
        if showing <= dice
        else Fraction(0)
    )


def show_win(name: str, mine: int, theirs: int, *, ties_win: bool = True) -> list[Block]:
    return [
        title(f"Odds: {dice(mine)} against {theirs}"),
        Line(f"{name} wins {percent(win(mine, theirs, ties_win=ties_win))} of the time."),
        Line(f"With one more die it would be {percent(win(mine + 1, theirs, ties_win=ties_win))}."),
        Line(f"Against one more it would be {percent(win(mine, theirs + 1, ties_win=ties_win))}."),
    ]


def show_dominance(pools: dict[Pool, int]) -> list[Block]:
    return [
        Line(f"{percent(chance)}, with {dice(pools[pool])}", label=pool.title(), colour=COLOURS[pool])
        for pool, chance in dominance(pools).items()
    ]
