"""A room's own verbs, which may have blanks for the player's words, as in "turn dial <number>"."""

import re
from typing import NamedTuple

from game.text import bare, excerpt

_NUMBER, _WORDS = "<number>", "<words>"
_WORDS_CAP = 80


class Blanks(NamedTuple):
    number: int | None = None
    words: str = ""


def problem(verb: str) -> str:
    """What a verb should have been, if its blanks are wrong; otherwise nothing."""
    parts = bare(verb).split()
    blanks = [each for each in parts if re.fullmatch("<.+>", each)]
    if set(blanks) - {_NUMBER, _WORDS} or len(set(blanks)) < len(blanks) or parts[0] in blanks:
        return f"a verb that starts with a word of its own, and has at most one {_NUMBER} and one {_WORDS}"
    return ""


def has_blanks(verb: str) -> bool:
    return not {_NUMBER, _WORDS}.isdisjoint(bare(verb).split())


def filled(verb: str, line: str) -> Blanks | None:
    """What a typed line puts in a verb's blanks, or None if it is not that verb."""
    parts, typed = bare(verb).split(), line.strip().lstrip("+@").rstrip(".,;!? ").split()
    if not has_blanks(verb):
        return Blanks() if bare(line).lstrip("+@") == bare(verb) else None
    if _WORDS in parts and len(typed) > len(parts):
        start, spare = parts.index(_WORDS), len(typed) - len(parts)
        typed[start : start + spare + 1] = [" ".join(typed[start : start + spare + 1])]
    if len(typed) != len(parts):
        return None
    blanks = Blanks()
    for part, word in zip(parts, typed, strict=True):
        if part == _WORDS:
            blanks = blanks._replace(words=excerpt(word, _WORDS_CAP))
        elif part == _NUMBER and re.fullmatch("-?[0-9]{1,9}", word):
            blanks = blanks._replace(number=int(word))
        elif part == _NUMBER or bare(word) != bare(part):
            return None
    return blanks
