"""The gate that players' text passes on the way in, and the forms in which it is compared."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NewType

from game.refusal import Refusal

Prose = NewType("Prose", str)
"""A player's text that has been through `prose`. Services take this, so that none can be handed unchecked text."""
Sentence = NewType("Sentence", str)
"""A player's text that has been through `sentence`."""

PROSE_CAP = 10_000
"""Characters in a pose, a narration, a letter or a description."""
SENTENCE_CAP = 1_000
"""Characters in a version of events, a goal, a reason or the terms of a bargain."""
TITLE_CAP = 80
LINE_CAP = 12_000
"""Characters in one command: the longest prose, with room for its verb and addressees."""
REQUEST_CAP = 48_000
"""Characters in a request from the web client, or in a form."""
QUERY_CAP = 4_000
"""Characters in the query of a page's address, which the page repeats in its links."""
_MOST_MARKS = 30
"""Combining marks in a row, as in Unicode's Stream-Safe Text Format. Normalising a run takes the square of its length."""
_LONGEST_LIGATURE = 3
"""A character that stands for more than this many counts as all of them."""

# Control characters but tab and newline, lone surrogates, and the marks that reverse reading order.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u034f\u200b-\u200f\u2060\ufe00-\ufe0f]")
_SYMBOL = re.compile("[\u2000-\u33ff\ufb00-\uffff\U0001f000-\U0001ffff]")
"""The blocks in which the long ligatures are."""
_MAY_BE_MARKS = re.compile(rf"[\W\uff9e\uff9f]{{{_MOST_MARKS + 1}}}")
"""A quick first test. Those two are the only marks that count as letters."""
_PLAIN = str.maketrans("‘’‚ʼ`´“”„«»‐‑–—øłđı", "''''''\"\"\"\"\"----oldi")
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]+")
SUBSTITUTION = re.compile(r"://(?:[^\s%]|%[0-9a-f]{2})*|%(%?)([rtb])", re.IGNORECASE)
"""A link is matched whole and left alone, since %B0 in one is no space."""
_SUBSTITUTES = {"r": "\n", "t": "\t", "b": " "}


def clean(text: str) -> str:
    """Drop control characters. Everything else stays as typed."""
    return _CONTROL.sub("", text).replace("\u2028", "\n").replace("\u2029", "\n")


def is_keep_alive(line: str) -> bool:
    """Whether a line is blank, or one of those that clients send only to hold a connection open."""
    line = line.strip()
    return line.lower() in ("", "idle") or line.startswith(("@@", "IDLE "))


def squeeze(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, curly quotes or doubled spaces."""
    if not text.isascii():
        text = unicodedata.normalize(
            "NFKD", _NOT_PLAIN.sub(lambda found: found[0].translate(_PLAIN), text.casefold())
        )
        text = _INVISIBLE.sub("", text).replace("æ", "ae").replace("œ", "oe")
    return squeeze(text.casefold())


def bare(text: str) -> str:
    """Folded, and without the quotes or closing punctuation that people add by habit."""
    return fold(text).rstrip(".,;!? ").strip('" ').rstrip(".,;!? ")


def too_long(what: str, length: int, cap: int) -> str:
    return (
        f"{what} is {count(length - cap, 'character')} too long: the most is {cap:,}. "
        "Shorten it or send it in parts."
    )


def length(text: str) -> int:
    """A text's length against a limit. U+FDFA is a phrase of 18 characters once folded, so it counts as 18."""
    if text.isascii() or not _SYMBOL.search(text):
        return len(text)
    sizes = {
        each: len(unicodedata.normalize("NFKC", each))
        for each in set(_SYMBOL.findall(text))
        if unicodedata.decomposition(each)
    }
    return len(text) + sum(
        (size - 1) * text.count(each) for each, size in sizes.items() if size > _LONGEST_LIGATURE
    )


def capped(text: str, cap: int, what: str) -> str:
    if (size := length(text)) > cap:
        why = (
            " Some of its symbols count as the several letters that they stand for."
            if len(text) <= cap
            else ""
        )
        raise Refusal(too_long(what, size, cap) + why)
    return text


def check_input(text: str, cap: int) -> None:
    """Refuse a line or a field that would be slow even to fold. Whatever a client sends comes here first."""
    capped(text, cap, "That")
    if text.isascii() or not _MAY_BE_MARKS.search(text):
        return
    marks = {ord(each): "\u0300" for each in set(text) if _is_mark(each)}
    if marks and "\u0300" * (_MOST_MARKS + 1) in clean(text).translate(marks):
        raise Refusal(f"That has over {_MOST_MARKS} accents or invisible marks in a row. Take some out.")


def _is_mark(character: str) -> bool:
    return bool(
        unicodedata.combining(unicodedata.normalize("NFKD", character)[0]) or _INVISIBLE.match(character)
    )


def prose(text: str, what: str = "That") -> Prose:
    """Text of any number of lines, where %r is a new line, %t a tab, %b a space and %%r a plain %r."""

    def substitute(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        return "%" + found[2] if found[1] else _SUBSTITUTES[found[2].lower()]

    return Prose(SUBSTITUTION.sub(substitute, capped(text, PROSE_CAP, what)).rstrip())


def verbatim(text: str, what: str = "That", cap: int = PROSE_CAP) -> Prose:
    """Prose from a form's box, which has real new lines, so that a %r in it stays a %r."""
    return Prose(capped(text.rstrip(), cap, what))


def words(typed: str, usage: str) -> Prose:
    """Prose that must not be empty. `usage` is an example to show if it is."""
    if not (text := prose(typed)):
        raise Refusal(f"Add your words, as in: {usage}")
    return text


def sentence(text: str, what: str = "That", cap: int = SENTENCE_CAP) -> Sentence:
    """Text that must stay on one line."""
    return Sentence(capped(re.sub("[\n\t]", " ", text).strip(), cap, what))


def number(text: str, low: int, high: int, what: str) -> int:
    """A whole number in a range."""
    digits = bare(text).removeprefix("#")
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", digits) or not low <= int(digits) <= high:
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}.")
    return int(digits)


def identifier(text: str, what: str) -> int:
    """The number of a fact, a conflict or the like, with or without its #."""
    digits = bare(text).removeprefix("#")
    if not re.fullmatch("[0-9]{1,9}", digits):
        raise Refusal(f"Give the number of the {what}, such as 12.")
    return int(digits)


def count(amount: int, one: str, many: str = "") -> str:
    return f"{amount:,} {one if amount == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def excerpt(text: str, length: int = 60) -> str:
    text = squeeze(text)
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
