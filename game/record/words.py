"""Splitting text into words, and reducing each to the stem that its other forms share."""

import re
from importlib.metadata import version

from Stemmer import Stemmer

from game.text import fold

_COMMON = (
    "a about after again all also always am an and any are as at be because been before being but by can cannot "
    "could did do does down each even ever every for from had has have he her here hers him his how i if in into is "
    "it its just may me might more most much must my never no nobody none nor not nothing now of off on once one "
    "only onto or other our out over own s shall she should since so some still such t than that the their them then "
    "there these they this those through to too under until up upon us very was we were what when where which while "
    "who whom whose why will with without would yes yet you your"
)
COMMON = frozenset(_COMMON.split())
"""English words that say nothing of what a text is about."""
STEMMER = f"PyStemmer {version('pystemmer')}"
_CYRILLIC, _DEVANAGARI = re.compile("[а-я]"), re.compile("[\u0900-\u097f]")


def split(text: str) -> list[str]:
    """A text's words, folded. An apostrophe ends a word, so "Malone's" gives "malone" and "s"."""
    return re.findall(r"\w+", fold(text))


def stems(words: list[str]) -> list[str]:
    """The stem of each word. A stemmer is not safe to share between threads, and is cheap to make."""
    found: list[str] = Stemmer("english", 0).stemWords(words)
    if all(map(str.isascii, words)):
        return found
    russian, hindi = Stemmer("russian", 0), Stemmer("hindi", 0)
    for place, word in enumerate(words):
        if _CYRILLIC.match(word):
            found[place] = russian.stemWord(word)
        elif _DEVANAGARI.match(word):
            found[place] = hindi.stemWord(word)
    return found
