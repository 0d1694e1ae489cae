"""Whether a text names a character."""

import re
import unicodedata
from functools import lru_cache

from game.names import disguises, skeleton
from game.record.words import COMMON
from game.text import fold

_ALSO_NAMES = ("will", "may")
"""The common words that are ordinary names too."""


def name_words(text: str) -> tuple[str, ...]:
    """The folded words of a name or a text. In a script with no capitals, each letter counts as one."""
    if not (text := fold(text)).isascii():
        text = text.translate(
            {ord(each): f" {each} " for each in set(text) if unicodedata.category(each) == "Lo"}
        )
    return tuple(re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=1)  # a narration is read to check it, and again to store it
def _readings(text: str) -> list[tuple[str, ...]]:
    """A text's words as they are, and as they look, so that a look-alike letter does not hide a name."""
    plain = {ord(each): skeleton(each) for each in disguises(text)}
    return [name_words(text), name_words(text.translate(plain))] if plain else [name_words(text)]


class Mentions:
    """A text, made ready to be asked about many names."""

    def __init__(self, text: str) -> None:
        self._text = text
        readings = _readings(text)
        self._words = {word for each in readings for word in each}
        self._joined = "|".join(f" {' '.join(each)} " for each in readings)

    def has(self, name: tuple[str, ...]) -> bool:
        """Whether it holds a whole name, given as `name_words`, in any case.

        A name that is a common word needs its capital, and most of those also a place in mid-sentence.
        """
        if not name or name[0] not in self._words or f" {' '.join(name)} " not in self._joined:
            return False
        if len(name) > 1 or name[0] not in COMMON:
            return True
        before = r"\b" if name[0] in _ALSO_NAMES else r"[\w,] "
        return re.search(rf"{before}(?:{name[0].title()}|{name[0].upper()})\b", self._text) is not None


def names_any(text: str, names: list[str]) -> bool:
    return any(map(Mentions(text).has, map(name_words, names)))
