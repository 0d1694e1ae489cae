"""The stored forms of a name, and which names a text uses."""

import re
from collections.abc import Iterable, Mapping
from typing import Protocol

from world.migrations.frozen import terms, words
from world.migrations.frozen.text import bare, fold, skeleton, squeeze

NAME_CAP = 80
_ARTICLES = ("the", "a", "an")
_SHORTEST_WITH_PLURAL = 5
"""A shorter name with an s after it is too often a verb, as in "robs" and "marks"."""
_HANGUL = re.compile("[\uac00-\ud7a3]")
"""Korean has spaces, but joins its particles to a name."""


class Name(Protocol):
    """A name or an alias, with the `forms` of its text."""

    @property
    def text(self) -> str: ...

    @property
    def key(self) -> str: ...

    @property
    def is_personal(self) -> bool: ...


def _split(text: str) -> list[str]:
    """A text's words, without the s of a possessive. In a script with no spaces, each letter is a word."""
    found = terms.split(_HANGUL.sub(r" \g<0> ", text))
    return [each for word in found if word != "s" for each in (word if terms.is_unspaced(word) else [word])]


def _stems(found: list[str]) -> list[str]:
    """One for each word. Unlike a search, a name needs its common words and its single letters."""
    return [stems[0] if stems else word for word, stems in zip(found, terms.of_each(found), strict=True)]


def without_article(name: str) -> str:
    first, _, rest = squeeze(name).partition(" ")
    return rest if rest and fold(first) in _ARTICLES else squeeze(name)


def key(name: str) -> str:
    """What the forms of a name share: "the dockers' union" and "Docker's Unions" both give "docker union"."""
    return " ".join(_stems(_split(without_article(name))))


def forms(name: str) -> dict[str, str]:
    """What is stored beside a name, to find it by."""
    stems = key(name)
    return {
        "key": stems,
        "head": max(stems.split(), key=len, default="")[:NAME_CAP],
        "folded": bare(without_article(name)),
        "skeleton": skeleton(without_article(name)),
    }


class Reading:
    """A text, made ready to be asked which names it uses."""

    def __init__(self, text: str) -> None:
        self._text, self._words = text, _split(text)
        stems = _stems(self._words)
        self._stemmed = f" {' '.join(stems)} "
        self.heads = list(dict.fromkeys(stems))
        """The text can use only a name whose head is among these."""

    def has(self, key: str) -> bool:
        return f" {key} " in self._stemmed

    def uses[N: Name](self, by_head: Mapping[str, Iterable[N]]) -> list[N]:
        """A person's name counts as it is spelt, unless it is part of another's. Any other counts in any form."""
        names = [name for head in self.heads for name in by_head.get(head, ()) if self.has(name.key)]
        spelt, used = f" {' '.join(self._words)} ", []
        for name in sorted(names, key=lambda each: -len(each.key)):
            if not name.is_personal:
                used.append(name)
                continue
            own = " ".join(_split(name.text))
            if own in words.COMMON and not re.search(rf"\b{own.capitalize()}\b", self._text):
                continue  # "will" is not Will
            plural = "s?" if len(own) >= _SHORTEST_WITH_PLURAL else ""
            spelt, times = re.subn(f" {re.escape(own)}{plural}(?= )", " |", spelt)
            used += [name] if times else []
        return used
