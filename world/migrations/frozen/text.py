"""Folding text, and the skeleton of a name."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u034f\u200b-\u200f\u2060\ufe00-\ufe0f]")
_PLAIN = str.maketrans("‘’‚ʼ`´“”„«»‐‑–—øłđı", "''''''\"\"\"\"\"----oldi")


def squeeze(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, curly quotes or doubled spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
        text = _INVISIBLE.sub("", text).replace("æ", "ae").replace("œ", "oe")
    return squeeze(text.casefold())


def bare(text: str) -> str:
    """Folded, and without the quotes or closing punctuation that people add by habit."""
    return fold(text).rstrip(".,;!? ").strip('" ').rstrip(".,;!? ")


def skeleton(name: str) -> str:
    """What a name looks like, so that Ann spelled with a Cyrillic A cannot stand in for Ann."""
    latin = "".join(map(_look_alike, unicodedata.normalize("NFKD", name)))
    return bare(latin.translate(str.maketrans("I10", "llo"))).replace("rn", "m")


def _look_alike(letter: str) -> str:
    if letter.isascii() or not letter.isalnum():
        return letter
    # The tables take several megabytes, which a game of ASCII names never needs.
    from confusable_homoglyphs.confusables import confusables_data

    alike: list[str] = [each["c"] for each in confusables_data.get(letter, ())]
    return next((each for each in alike if each.isascii() and each.isalnum()), letter)
