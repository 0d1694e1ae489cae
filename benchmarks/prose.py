"""Made-up text, whose words are as unevenly common as a language's."""

import random
from functools import cache
from itertools import accumulate, product

_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aiou"]
WORDS = ["".join(each) + "k" for each in random.Random(0).sample(list(product(_SYLLABLES, repeat=3)), 20_000)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(10, 10 + len(WORDS))))
"""Zipf's law, less its first few places, which in English go to words such as "the"."""


def prose(chance: random.Random, sentences: int) -> str:
    drawn = (chance.choices(WORDS, cum_weights=_WEIGHTS, k=chance.randint(4, 10)) for _ in range(sentences))
    return " ".join(f"The {first} is {' '.join(rest)}." for first, *rest in drawn)


@cache
def _paragraphs() -> list[str]:
    chance = random.Random(1)
    return [prose(chance, 4) for _ in range(200)]


def paragraph(chance: random.Random) -> str:
    """One of a few paragraphs, which is quicker than making a new one."""
    return chance.choice(_paragraphs())
