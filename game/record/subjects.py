"""The names of subjects: which are allowed, which count as the same, and which a text uses."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Protocol

from game.names import skeleton
from game.record import terms, words
from game.refusal import Refusal
from game.text import bare, capped, clean, fold, squeeze

NAME_CAP = 80
_ARTICLES = ("the", "a", "an")
_SHORTEST_WITH_PLURAL = 5
"""A shorter name with an s after it is too often a verb, as in "robs" and "marks"."""
_RUN = re.compile(r"[\w\u0300-\u036f]{1,200}")
_HANGUL = re.compile("([\uac00-\ud7a3])")
"""Korean has spaces, but joins its particles to a name."""
_SYLLABLES = re.compile("[\u4e00-\u9fff\uac00-\ud7a3]+")
"""Chinese or Korean characters, each of which is one word and its own stem."""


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
    found = terms.split(" ".join(_HANGUL.split(text)))
    if not terms.has_unspaced(" ".join(found)):
        return [word for word in found if word != "s"]
    return [each for word in found if word != "s" for each in (word if terms.is_unspaced(word) else [word])]


def _stems(found: list[str]) -> list[str]:
    """One for each word. Unlike a search, a name needs its common words and its single letters."""
    # A stemmer changes only English endings.
    english = list({word for word in found if word[-1].isascii() or len(word) > terms.LONGEST})
    stems = {word: its[0] for word, its in zip(english, terms.of_each(english), strict=True) if its}
    return [stems.get(word, word) for word in found]


def without_article(name: str) -> str:
    first, _, rest = squeeze(name).partition(" ")
    return rest if rest and fold(first) in _ARTICLES else squeeze(name)


def key(name: str) -> str:
    """What the forms of a name share: "the dockers' union" and "Docker's Unions" both give "docker union"."""
    return " ".join(_stems(_split(without_article(name))))


def search_words(name: str) -> str:
    """The words that every form of a name has, by which older facts are looked up."""
    return " ".join(each for each in terms.split(name) if each not in words.COMMON) or name


def filed(name: str) -> str:
    """A name as a reader would look for it in a list."""
    return bare(without_article(name))


def forms(name: str) -> dict[str, str]:
    """What is stored beside a name, to find it by."""
    stems = key(name)
    return {
        "key": stems,
        "head": max(stems.split(), key=len, default="")[:NAME_CAP],
        "folded": filed(name),
        "skeleton": skeleton(without_article(name)),
    }


def checked(typed: str) -> str:
    """A name that a player has given a subject, tidied."""
    name = capped(squeeze(clean(typed)).strip('"'), NAME_CAP, "That name")
    if len(bare(name)) < 2 or bare(name).removeprefix("#").isdigit() or name[0] == "#" or "=" in name:
        raise Refusal("A subject's name has two characters or more, is not a number, and holds no =.")
    if all(each in words.COMMON for each in _split(name)):
        raise Refusal(f"'{name}' would not tell one fact from another. Choose a more particular name.")
    return name


def are_alike(one: str, other: Name, *, is_personal: bool) -> bool:
    """Whether a new name could be taken for one in use. Ann and Anne share a stem, and are still two people."""
    looks_alike = skeleton(without_article(one)) == skeleton(without_article(other.text))
    if is_personal and other.is_personal:
        return looks_alike or _split(without_article(one)) == _split(without_article(other.text))
    return looks_alike or key(one) == other.key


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


class _Word(NamedTuple):
    start: int
    end: int
    folded: str
    stem: str


@lru_cache(maxsize=2000)
def _stemmed(text: str) -> list[tuple[str, str]]:
    """Each word of a name or a piece of a run, with its stem."""
    folded = _split(text)
    return list(zip(folded, _stems(folded), strict=True))


@lru_cache(maxsize=20_000)
def _words_of_run(run: str) -> tuple[_Word, ...]:
    """The words in a run of letters, placed from its start. Only a script without spaces has several."""
    pieces = [run]
    if _SYLLABLES.fullmatch(run):
        pieces = list(run)
    elif len(_split(run)) > 1:
        groups = groupby(run, lambda letter: bool(terms.is_unspaced(letter) or _HANGUL.match(letter)))
        pieces = [
            each for is_parted, letters in groups for each in (letters if is_parted else ["".join(letters)])
        ]
    found, start = [], 0
    for piece in pieces:
        if _SYLLABLES.fullmatch(piece) and len(piece) == 1:
            word = unicodedata.normalize("NFKD", piece)
            found.append(_Word(start, start + 1, word, word))
        else:
            found += [_Word(start, start + len(piece), *each) for each in _stemmed(piece)]
        start += len(piece)
    return tuple(found)


def _placed_words(text: str) -> list[_Word]:
    return [
        _Word(run.start() + start, run.start() + end, folded, stem)
        for run in _RUN.finditer(text)
        for start, end, folded, stem in _words_of_run(run[0])
    ]


def stems_in(text: str) -> set[str]:
    """The heads of the names that `locate` could find in a text."""
    return {word.stem for run in _RUN.findall(text) for word in _words_of_run(run)}


def locate[N: Name](text: str, by_head: Mapping[str, Iterable[N]]) -> list[tuple[int, int, N]]:
    """Where a text uses names, by the rules of `Reading.uses`: each start and end, in order. The longer name wins."""
    placed, found = _placed_words(text), []
    stems = [word.stem for word in placed]
    for at, stem in enumerate(stems):
        for name in by_head.get(stem, ()):
            wanted = name.key.split()
            first = at - wanted.index(stem) if stem in wanted else -1
            last = first + len(wanted)
            if first >= 0 and stems[first:last] == wanted and _is_meant(name, text, placed, last):
                found.append((placed[first].start, placed[last - 1].end, name))
    kept: list[tuple[int, int, N]] = []
    for each in sorted(found, key=lambda each: (each[0], -each[1])):
        if not kept or each[0] >= kept[-1][1]:
            kept.append(each)
    return kept


def _is_meant(name: Name, text: str, placed: list[_Word], last: int) -> bool:
    """Whether the words before `last`, which end with a name's stems, end with that name. A person's must be spelt out."""
    if not name.is_personal:
        return True
    own = [word for word, _ in _stemmed(name.text)]
    used = placed[max(last - len(own), 0) : last]
    spelt, wanted = " ".join(word.folded for word in used), " ".join(own)
    if wanted in words.COMMON and not text[used[0].start].isupper():
        return False
    return spelt == wanted or (len(wanted) >= _SHORTEST_WITH_PLURAL and spelt == f"{wanted}s")
