"""Finding a phrase as whole words, in scripts that put spaces between words and in those that do not."""

import unicodedata
from functools import lru_cache

import regex

from game.text import bare, fold

_FORMS = str.maketrans("ךםןףץيىكةە٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "כמנפצییکهه01234567890123456789", "ـ")
"""Hebrew's final letters, and where Arabic and Persian keyboards give different characters for the same letter or digit."""

_MARK = regex.compile(r"\p{M}")
_KINDS = (
    regex.compile(r"[\p{Han}\p{Hiragana}\p{Hangul}\p{Line_Break=Complex_Context}\W]"),
    regex.compile(r"\p{Word_Break=Katakana}"),
    regex.compile(r"[\p{Hebrew}\p{Arabic}]"),
)
"""The first kind may stand at the edge of any word. The others, and all remaining letters, join only their like."""
_PREFIXES = regex.compile(r"(?<!\w)(?:ו?[בלמשכה]|ו|[وف]?[بلک]|[وف])$")
"""The short words that Hebrew and Arabic write as the start of the next one."""
_VOWEL_MARKS = regex.compile(r"(?<=[\p{Hebrew}\p{Arabic}])\p{M}+")


_SHORT_I, _KEPT = regex.compile("[йЙ]|[иИ]\u0306"), "\x00"
"""Russian's й is a letter of its own, which folding would take for и with an accent. No player's text has a NUL."""


def comparable(text: str) -> str:
    """Folded text, with each letter in one piece, and without what differs from one keyboard to the next."""
    if text.isascii():
        return fold(text)
    text = fold(_SHORT_I.sub(_KEPT, text)).replace(_KEPT, "й")
    return unicodedata.normalize("NFC", _VOWEL_MARKS.sub("", text.translate(_FORMS)))


_remembered = lru_cache(maxsize=2)(comparable)  # one line is searched for many names


def _kind(letter: str) -> int:
    return next((place for place, each in enumerate(_KINDS) if each.match(letter)), len(_KINDS))


def _is_edge(text: str, place: int) -> bool:
    """Whether a word may start or end before a place in a text."""
    if place in (0, len(text)):
        return True
    if _MARK.match(text[place]):
        return False
    before = _kind(text[place - 1])
    return before == 0 or before != _kind(text[place])


def has_phrase(text: str, phrase: str) -> bool:
    """Whether a text has a phrase as whole words, whatever their case."""
    text, phrase = _remembered(text), comparable(bare(phrase))
    start = text.find(phrase)
    while start >= 0:
        if _is_edge(text, start + len(phrase)) and (
            _is_edge(text, start) or _PREFIXES.search(text[max(start - 3, 0) : start])
        ):
            return True
        start = text.find(phrase, start + 1)
    return False
