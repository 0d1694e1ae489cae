"""The exact chances of a rocket roll."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from game.chances import contest, percent
from game.conflict import Margin
from game.dice import dice
from game.rocket.rolling import MARGINS, ROUNDS_TO_WIN
from game.ruleset import Odds
from game.screen import Block, Grid, Line, title


@lru_cache(maxsize=1024)
def margins(mine: int, theirs: int) -> dict[Margin, Fraction]:
    """The chance of winning by each margin. A tied round changes nothing, so only decided rounds count."""
    higher, _, lower = contest(mine, theirs)
    take = higher / (higher + lower)
    return {
        margin: comb(ROUNDS_TO_WIN - 1 + dropped, dropped) * take**ROUNDS_TO_WIN * (1 - take) ** dropped
        for dropped, margin in enumerate(MARGINS)
    }


def win(mine: int, theirs: int) -> Fraction:
    return sum(margins(mine, theirs).values(), Fraction(0))


def odds(first: str, mine: int, second: str, theirs: int) -> Odds:
    rows = [
        (
            name,
            str(own),
            percent(win(own, opposed)),
            *(percent(margins(own, opposed)[m]) for m in MARGINS[::-1]),
        )
        for name, own, opposed in ((first, mine, theirs), (second, theirs, mine))
    ]
    screen: list[Block] = [
        title(f"Odds: {dice(mine)} against {theirs}"),
        Grid(("Side", "Dice", "Wins", "Basic", "Critical", "Total"), rows),
        Line(f"With one more die, {first} would win {percent(win(mine + 1, theirs))} of the time."),
        Line(f"With one more die, {second} would win {percent(win(theirs + 1, mine))} of the time."),
    ]
    by_margin = {margin: float(chance) for margin, chance in margins(mine, theirs).items()}
    return Odds(win(mine, theirs), screen, {"margins": by_margin})
