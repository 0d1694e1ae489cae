"""Whether a text names a character."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from game.names import disguises, skeleton
from game.record.words import COMMON
from game.scripts import has_phrase
from game.text import fold

_ALSO_NAMES = ("will", "may")
"""The common words that are ordinary names too."""
_FIRST_PERSON = re.compile(r"\b(?:I|me|my|myself|(?<!the )(?<!\ba )mine)\b", re.IGNORECASE)


def name_words(text: str) -> tuple[str, ...]:
    """The folded words of a name or a text. In a script with no capitals, each letter counts as one."""
    if not (text := fold(text)).isascii():
        text = text.translate(
            {ord(each): f" {each} " for each in set(text) if unicodedata.category(each) == "Lo"}
        )
    return tuple(re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=2)  # a narration is read to check it, and again to store it
def _readings(text: str) -> list[tuple[str, ...]]:
    """A text's words as they are, and as they look, so that a look-alike letter does not hide a name."""
    plain = {ord(each): skeleton(each) for each in disguises(text)}
    return [name_words(text), name_words(text.translate(plain))] if plain else [name_words(text)]


class Name(NamedTuple):
    """A name, made ready to be looked for in many texts."""

    words: tuple[str, ...]
    has_capital: bool
    text: str

    @classmethod
    def of(cls, text: str) -> "Name":
        return cls(name_words(text), text != text.lower(), text)


class Mentions:
    """A text, made ready to be asked about many names."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._words = {word for each in _readings(text) for word in each}
        self._joined = "|".join(f" {' '.join(each)} " for each in _readings(text))
        # A word of a script with no capitals is not lower case, and so is among these.
        marks = [ord(each) for each in set(text) if unicodedata.category(each) in ("Cf", "Mn")]
        visible = re.findall(r"[^\W_]+", text.translate(dict.fromkeys(marks)))
        with_capitals = " ".join(each for each in visible if not each[0].islower())
        self._capitalised = {word for each in _readings(with_capitals) for word in each}

    def count(self, name: str) -> int:
        """How often it holds a whole name, in any case."""
        return len(re.findall(f"(?= {re.escape(' '.join(name_words(name)))} )", self._joined))

    def has(self, name: Name) -> bool:
        """Whether it holds a whole name, with its capital if it has one.

        A name that is a common word always needs a capital, and most of those also a place in mid-sentence.
        """
        if not name.has_capital and not name.text.isascii():  # its letters may be those of a longer word
            return has_phrase(self._text, name.text)
        words = name.words
        if not words or words[0] not in self._words or f" {' '.join(words)} " not in self._joined:
            return False
        if len(words) > 1 or words[0] not in COMMON:
            return not name.has_capital or not self._capitalised.isdisjoint(words)
        before = r"\b" if words[0] in _ALSO_NAMES else r"[\w,] "
        return re.search(rf"{before}(?:{words[0].title()}|{words[0].upper()})\b", self._text) is not None


def names_any(text: str, names: list[str]) -> bool:
    return any(map(Mentions(text).has, map(Name.of, names)))


def is_part_of(name: str, longer: str) -> bool:
    """Whether one name's words are all in another's, in order."""
    return f" {' '.join(name_words(name))} " in f" {' '.join(name_words(longer))} "


def speaks_of_self(text: str) -> bool:
    """Whether a text says I, me, my or mine. "The mine" is no pronoun."""
    return _FIRST_PERSON.search(text) is not None
