"""The terms by which texts are compared: stems of words, and pairs of letters in scripts without spaces."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from game.record import words
from game.scripts import comparable

_UNSPACED = (
    "\u0590-\u06ff\u0750-\u077f"  # Hebrew and Arabic, which join articles to the next word
    "\u0e00-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Myanmar and Khmer
    "\uac00-\ud7a3"  # Korean, which joins particles to the word before
    "\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Japanese and Chinese
)
_RUNS = re.compile(f"[{_UNSPACED}]+|[^{_UNSPACED}]+")
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*")
_NUKTA = "\u093c"
"""A dot under some Devanagari letters, which many writers leave out."""
VERSION = f"2 {words.STEMMER}"
"""Stored with the index, which is built again when this changes. Raise the number with any change to the terms."""
LONGEST = 30
_FORMS = (
    "child children, foot feet, goose geese, knife knives, man men, mouse mice, shelf shelves, thief thieves, "
    "tooth teeth, wife wives, wolf wolves, woman women, begin began begun, break broke broken, bring brought, "
    "build built, burn burnt, buy bought, catch caught, come came, die dead, dig dug, drink drank drunk, "
    "drive drove driven, eat ate eaten, fall fell fallen, fight fought, find found, flee fled, fly flew flown, "
    "freeze froze frozen, get got, give gave given, go goes went gone, grow grew grown, hang hung, hear heard, "
    "hide hid hidden, hold held, keep kept, know knew known, lose lost, make made, meet met, pay paid, "
    "ride rode ridden, ring rang, run ran, say said, see saw seen, sell sold, send sent, shoot shot, "
    "sing sang sung, sink sank sunk, sit sat, sleep slept, speak spoke spoken, stand stood, steal stole stolen, "
    "swim swam swum, take took taken, teach taught, tell told, think thought, throw threw thrown, "
    "wear wore worn, win won, write wrote written"
)
_PLAIN_FORM = {form: group.split()[0] for group in _FORMS.split(",") for form in group.split()[1:]}
"""The irregular forms that a stemmer cannot know."""
_COMMON = words.COMMON - {"own"} | {
    *("d", "ll", "m", "re", "ve", "aren", "couldn", "didn", "doesn", "hasn", "isn", "wasn", "wouldn"),
    *("herself", "himself", "itself", "myself", "themselves"),
}


def is_unspaced(word: str) -> bool:
    return not word.isascii() and _UNSPACED_LETTER.match(word) is not None


def has_unspaced(text: str) -> bool:
    return _UNSPACED_LETTER.search(text) is not None


def split(text: str) -> list[str]:
    """A text's words, folded, and parted where a script without spaces begins or ends."""
    if text.isascii():
        return words.split(text)
    text = comparable(text).replace(_NUKTA, "")
    found: list[str] = _WORD.findall(text)
    if not has_unspaced(text):
        return found
    return [run for word in found for run in _RUNS.findall(word)]


def of_each(found: Sequence[str]) -> list[list[str]]:
    """The terms of each word. A common word has none, and a run without spaces has one for every two letters."""
    return [_of_word(word) for word in found]


def _of_word(word: str) -> list[str]:
    if word in _COMMON:
        return []
    if is_unspaced(word):
        return _letter_pairs(word)
    return [_stem(word[: 3 * LONGEST])]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return words.stems([_PLAIN_FORM.get(word, word)])[0][:LONGEST]


def of(found: Sequence[str]) -> list[str]:
    """The terms of some words, in order."""
    return [term for word in found for term in _of_word(word)]


def pairs(terms: Sequence[str], apart: int = 1) -> Iterator[str]:
    """A key for every two terms that are so far apart. It is the same whichever comes first."""
    for one, other in zip(terms, terms[apart:], strict=False):
        yield f"{one} {other}" if one < other else f"{other} {one}"


def _letter_pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]
