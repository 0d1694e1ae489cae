"""Makes the worst cases of a sample, by filling each of its fields in turn with each kind of awkward text."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.prose import WORDS
from game.text import length

type Fill = Callable[[str], str]
"""Given a field's own text, returns what replaces it."""


@dataclass(frozen=True)
class Filler:
    """Text of any length: `unit` over and over, between `start` and `end`. A @ stands for the field's own text."""

    unit: str
    start: str = ""
    end: str = ""

    def text(self, size: int, own: str) -> str:
        """As much as fits in `size` characters, as the game counts them."""
        unit, start, end = (each.replace("@", own[:40] or "a") for each in (self.unit, self.start, self.end))
        room = size - len(start) - len(end)
        return start + ((unit * (room // length(unit))) or unit[:room]) + end


FILLERS = {
    "a list": Filler("a,", end="a"),
    "a list of itself": Filler("@, ", end="@"),
    "a list with and": Filler("@ and ", end="@"),
    "aliases": Filler(";".join(WORDS[:3000]), start="@;"),
    "different words": Filler(" ".join(WORDS[:3000])),
    "names": Filler("Ann Bob "),
    "sentences": Filler("Ha! "),
    "lines": Filler("a%r", end="a"),
    "spaces": Filler(" ", start="A", end="x"),
    "one word": Filler("a"),
    "digits": Filler("9"),
    "digits and then a letter": Filler("9", end="x"),
    "full stops": Filler(".", start="a", end="x"),
    "slashes": Filler("a/"),
    "equals signs": Filler("a = "),
    "brackets": Filler("[(<{*_“"),
    "quotes": Filler('"a '),
    "ligatures": Filler("\ufdfa"),
    "fractions": Filler("½"),
    "combining marks": Filler("\u0315\u0316", start="a"),
    "accents": Filler("e" + "\u0315\u0316" * 10),
    "Chinese": Filler("".join(map(chr, range(0x4E00, 0x7E00)))),
    "Korean": Filler("".join(map(chr, range(0xAC01, 0xD7A3)))),
}
STORED = ("different words", "names", "sentences", "lines", "spaces", "brackets", "fractions", "Korean")
"""The fillers that are also left in the game, for the other samples to read and to match."""

_FIELD = re.compile(r'(?:^|(?<=[=/"])) ?([^=/"]*?) ?(?=[=/"]|$)')


def of_line(line: str) -> list[Callable[[Fill], str]]:
    """For each field of a typed line, a function that gives the line with that field filled."""

    def filled(start: int, end: int, fill: Fill) -> str:
        return f"{verb} {rest[:start]}{fill(rest[start:end])}{rest[end:]}"

    verb, _, rest = line.partition(" ")
    spans = [each.span(1) for each in _FIELD.finditer(rest) if each[1] or not rest]
    return [partial(filled, *span) for span in spans]


def of_values(values: dict[str, Any], names: Iterable[str]) -> list[Callable[[Fill], dict[str, Any]]]:
    """The same for the values of a request, a form or a query. A list of numbers is made as long as the text."""

    def filled(name: str, fill: Fill) -> dict[str, Any]:
        if isinstance(own := values.get(name, ""), list):
            return values | {name: list(itertools.islice(itertools.count(own[0]), len(fill("")) // 6))}
        return values | {name: fill(own)}

    return [partial(filled, name) for name in names if isinstance(values.get(name, ""), str | list)]


def with_large_numbers(text: str) -> Iterator[str]:
    """A line, a path or a request, with each of its numbers in turn too large for one kind of column or another."""
    for found in re.finditer(r"\b[0-9]+", text):
        for number in (2**31, 2**63, 10**20, 10**400):
            yield f"{text[: found.start()]}{number}{text[found.end() :]}"
