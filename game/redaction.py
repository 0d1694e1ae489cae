"""Taking a player's words out of the game's sentences and stored documents."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import takewhile

from game.text import squeeze

REMOVED = "(Removed by staff.)"
VETOED = "(Vetoed.)"
_QUOTE_STARTS = re.compile(r'^|(?<=: )|(?<=["“])', re.MULTILINE)
_SHORTEST_EXCERPT = 20


def without_text(text: str, words: str) -> str:
    """A text without its quotations of some words, whether whole or cut short with "...".

    The game quotes at the start of a line, or after a colon or a quotation mark. Looking only there keeps short
    words such as "No." from being found in the middle of another player's.
    """
    forms = [each for each in (words, squeeze(words)) if each]
    kept, done = [], 0
    for start in (found.start() for found in _QUOTE_STARTS.finditer(text)):
        if start >= done and (
            length := max((_quoted_length(text, start, each) for each in forms), default=0)
        ):
            kept += [text[done:start], REMOVED]
            done = start + length
    return "".join(kept) + text[done:]


def _quoted_length(text: str, start: int, words: str) -> int:
    """How many characters at `start` are a quotation of the words; 0 if none is there."""
    if text.startswith(words, start):
        is_inside_a_word = words[-1].isalnum() and text[start + len(words) :][:1].isalnum()
        return 0 if is_inside_a_word else len(words)
    if not text.startswith(words[:_SHORTEST_EXCERPT], start):
        return 0
    pairs = zip(text[start : start + len(words)], words, strict=False)
    shared = "".join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)).rstrip(".")
    dots = re.compile(r"\.{3,}").match(text, start + len(shared))
    return dots.end() - start if dots else 0


def renamer(names: Mapping[str, str]) -> Callable[[str], str]:
    """A function that replaces each of some names wherever it stands as whole words."""
    if not names:
        return lambda text: text
    longest_first = sorted(names, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: pattern.sub(lambda found: names[found[0]], text)


def strings_in(document: object) -> Iterator[str]:
    """Every string value in a decoded JSON document."""
    if isinstance(document, str):
        yield document
    elif isinstance(document, dict | list):
        for each in document.values() if isinstance(document, dict) else document:
            yield from strings_in(each)


def rewritten(document: object, change: Callable[[str], str], fixed: Collection[str]) -> object:
    """A decoded JSON document with each string value changed, except those in `fixed`, which the rules depend on."""
    if isinstance(document, dict):
        return {name: rewritten(each, change, fixed) for name, each in document.items()}
    if isinstance(document, list):
        return [rewritten(each, change, fixed) for each in document]
    if isinstance(document, str) and document not in fixed:
        return change(document)
    return document
