"""Finding what a player meant by a name, and deciding which new names are allowed."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache

import regex

from game.refusal import Refusal
from game.text import bare, capped, excerpt, fold, listed, squeeze

NAME_CAP = 30
_RESERVED = frozenset({"me", "here", "all", "none", "house", "game", "staff", "sayso", "someone", "you"})
_AND = re.compile(r" (?:and|&) ")
_MOST_SHOWN = 20
_MOST_LISTED = 40
_NAME = regex.compile(
    r"\p{L}(?:[\p{L}\p{M}\p{N} '’.・·׳״-]|(?<=[\p{Arabic}\p{Indic_Syllabic_Category=Virama}])[\u200c\u200d](?=\p{L}))*"
)
"""Persian and the scripts of India need the two invisible joiners, between letters."""
_WHOLE_NAME = regex.compile(r"\p{Han}")
"""One of these is enough for a name."""
_ALIKE_IN_ONE_SCRIPT = str.maketrans("يىكカニロエタトハーヘリ", "ییک力二口工夕卜八一へり")


def candidates(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: exactly, or else by their start, or else by the start of a later word."""
    exact, wanted = fold(typed), bare(typed)
    folded = {name: fold(name) for name in names}
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == exact,
        lambda name: bool(wanted) and bare(name) == wanted,
        lambda name: bool(wanted) and name.startswith(wanted),
        lambda name: bool(wanted) and f" {wanted}" in name,
    )
    for test in tests:
        if found := [name for name, form in folded.items() if test(form)]:
            return found
    return []


def choose(typed: str, names: Iterable[str], what: str, prefer: Collection[str] = ()) -> str:
    """The one name that was meant. Among several that fit equally, those in `prefer` win."""
    names = list(dict.fromkeys(names))
    found = candidates(typed, names)
    found = [name for name in found if name in prefer] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"'{excerpt(typed)}' could mean {_some(found)}. Type more of the name.")
    problem = f"There is no {what} called '{excerpt(typed)}'." if typed.strip() else f"Which {what}?"
    offered = [name for name in names if name in prefer] or names
    raise Refusal(f"{problem} Choose from {_some(offered)}." if offered else problem)


def check_is_name(typed: str, what: str) -> str:
    """Return what was typed, unless it is "me" or "here", which never stand for the start of a name."""
    if bare(typed) in ("me", "here"):
        raise Refusal(f"'{bare(typed)}' is no {what}. Give the name.")
    return typed


def pick[T](typed: str, items: Iterable[T], name: Callable[[T], str], what: str) -> T:
    """The one item whose name was meant."""
    check_is_name(typed, what)
    by_name = {name(item): item for item in items}
    return by_name[choose(typed, by_name, what)]


def split_list(typed: str, names: Collection[str]) -> list[str]:
    """Split at commas, and at each "and" that is not part of one of the names."""
    parts: list[str] = []
    for piece in typed.split(","):
        piece = fold(piece)
        words = _AND.split(piece if candidates(piece, names) else piece.removeprefix("and "))
        if len(parts) + len(words) > _MOST_LISTED:
            raise Refusal(f"Name at most {_MOST_LISTED} at a time.")
        while words:
            joined = (
                (size, joint.join(words[:size]))
                for size in range(len(words), 1, -1)
                for joint in (" and ", " & ")
            )
            size, part = next((each for each in joined if candidates(each[1], names)), (1, words[0]))
            parts.append(part)
            words = words[size:]
    return [part for part in parts if bare(part) or candidates(part, names)]


def _some(names: list[str]) -> str:
    if len(names) > _MOST_SHOWN:
        return f"{', '.join(names[:_MOST_SHOWN])} or {len(names) - _MOST_SHOWN} more"
    return listed(names, "or")


def character_name(typed: str) -> str:
    """A new character's name, tidied."""
    name = capped(unicodedata.normalize("NFC", squeeze(typed)), NAME_CAP, "That name")
    visible = _NAME.fullmatch(name)
    is_long_enough = len(bare(name)) >= 2 or _WHOLE_NAME.match(name)
    if not is_long_enough or not visible:
        raise Refusal(
            f"A name has 2 to {NAME_CAP} characters and starts with a letter. "
            "It may hold letters, digits, spaces, apostrophes, hyphens and full stops."
        )
    if bare(name) in _RESERVED or skeleton(name) in _RESERVED:
        raise Refusal(f"The game uses the word '{name}' itself. Choose another name.")
    return name


def skeleton(name: str) -> str:
    """What a name looks like, so that Ann spelled with a Cyrillic A cannot stand in for Ann."""
    latin = "".join(map(_look_alike, unicodedata.normalize("NFKD", name)))
    return (
        bare(latin.translate(str.maketrans("I10", "llo"))).replace("rn", "m").translate(_ALIKE_IN_ONE_SCRIPT)
    )


def disguises(text: str) -> set[str]:
    """The letters of a text, outside ASCII, whose `skeleton` may be more than their folded selves."""
    if text.isascii():
        return set()
    letters = set(text)
    found = (letters & _look_alikes().keys()).union(filter(unicodedata.decomposition, letters))
    return {each for each in found if each.isalnum() and not each.isascii()}


def _look_alike(letter: str) -> str:
    if letter.isascii() or not letter.isalnum():
        return letter
    return _look_alikes().get(letter, letter)


@cache
def _look_alikes() -> dict[str, str]:
    # The tables take several megabytes, which a game of ASCII names never needs.
    from confusable_homoglyphs.confusables import confusables_data

    return {
        letter: each["c"]
        for letter, alike in confusables_data.items()
        for each in reversed(alike)  # so that the first wins
        if each["c"].isascii() and each["c"].isalnum()
    }
