"""Searching the ledger, through an index of the starts of words."""

import re
import unicodedata

from django.db.models import QuerySet

from game.text import fold
from world.models import Fact, FactKey

_SHORT_KEY, _LONG_KEY = 3, 5
_MOST_WORDS = 8
_RUN_TOGETHER = re.compile("CJK|IDEOGRAPHIC|HIRAGANA|KATAKANA|THAI|LAO|KHMER|MYANMAR|TIBETAN|ARABIC|HEBREW")
"""How Unicode names the letters of scripts that have no spaces, or that join articles to the next word."""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _is_spaced(word: str) -> bool:
    """Whether a word's script has word starts to go by."""
    return not any(_RUN_TOGETHER.match(unicodedata.name(each, "")) for each in word)


def searchable(text: str) -> str:
    """The value of `Fact.words` for a text."""
    return " " + " ".join(_words(text))


def keys(text: str) -> set[str]:
    return {word[:size] for word in _words(text) for size in (_SHORT_KEY, _LONG_KEY)}


def add(fact: Fact) -> None:
    FactKey.objects.bulk_create(FactKey(key=key, fact=fact) for key in keys(fact.text))


def search(typed: str = "", *, before: int | None = None, old: bool = False) -> QuerySet[Fact]:
    """Facts with a word that starts with each of those typed, newest first. `old` adds those that no longer stand."""
    found = Fact.objects.all() if old else Fact.objects.filter(superseded=False, voided="", set_aside="")
    words = _words(typed)[:_MOST_WORDS]
    for word in words:
        found = found.filter(words__contains=f" {word}" if _is_spaced(word) else word)
    if longest := max(filter(_is_spaced, words), key=len, default=""):
        key = longest[: _LONG_KEY if len(longest) >= _LONG_KEY else _SHORT_KEY]
        earlier = {"keys__fact__lt": before} if before else {}
        return found.filter(keys__key=key, **earlier).order_by("-keys__fact_id")
    return (found.filter(pk__lt=before) if before else found).order_by("-id")


def having(phrase: str, *, before: int | None, limit: int) -> tuple[list[Fact], int | None]:
    """A batch of facts, standing or not, that have every word of a phrase, and the `before` of the next batch."""
    found = list(search(phrase, before=before, old=True)[:limit])
    return found, found[-1].pk if len(found) == limit else None
