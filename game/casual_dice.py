"""Dice that decide nothing, as in `roll 2d6+1`."""

import re
from collections.abc import Callable

from game.refusal import Refusal
from game.text import bare

_DICE = re.compile(r"([0-9]{0,3})d([0-9]{1,4}|%)([+-][0-9]{1,4})?")
_MOST_DICE = 30
_MOST_SIDES = 1000


def rolled(typed: str, below: Callable[[int], int]) -> str:
    """Roll some dice, and say how they fell. `below` gives a random number from 0 up to its argument."""
    found = _DICE.fullmatch(bare(typed).replace(" ", ""))
    amount, sides = (int(found[1] or 1), int(found[2].replace("%", "100"))) if found else (0, 0)
    if not found or not 1 <= amount <= _MOST_DICE or not 2 <= sides <= _MOST_SIDES:
        raise Refusal(
            f"Give 1 to {_MOST_DICE} dice of 2 to {_MOST_SIDES:,} sides, as in 'roll 2d6' or 'roll d20+3'. "
            "A conflict's dice roll when both sides type 'ready'."
        )
    faces, bonus = [below(sides) + 1 for _ in range(amount)], int(found[3] or 0)
    dice = f"{amount}d{sides}{f'{bonus:+}' if bonus else ''}"
    total = f", for {sum(faces) + bonus}" if amount > 1 or bonus else ""
    return f"{dice}: {' '.join(map(str, faces))}{total}"
