"""Names that keep appearing in facts, and so may deserve a subject."""

import re
from collections import Counter
from collections.abc import Sequence

from game.record import words

FEWEST = 3
"""The facts that must have a name."""
_WORD = re.compile(r"[^\W\d_][\w'’-]*|[^\w\s]")
_MOST_WORDS = 3


def in_text(text: str) -> set[str]:
    """The runs of capitalised words in a text, without common words such as The and I, or a possessive ending."""
    runs: list[list[str]] = [[]]
    for word in _WORD.findall(text):
        stem = re.split("['’]s?$", word)[0]
        is_name = (
            len(stem) > 2 and stem[0].isupper() and not stem.isupper() and stem.lower() not in words.COMMON
        )
        if is_name:
            runs[-1].append(stem)
        if runs[-1] and (not is_name or stem != word):
            runs.append([])
    return {" ".join(each) for each in runs if 0 < len(each) <= _MOST_WORDS}


def recurring(texts: Sequence[str]) -> dict[str, int]:
    """How many of some texts have each name, for those in `FEWEST` or more. A word also used in lower case is none."""
    counts = Counter(name for text in texts for name in in_text(text))
    ordinary = {word for text in texts for word in text.split() if word.islower()}
    return {
        name: found
        for name, found in counts.most_common()
        if found >= FEWEST and name.lower() not in ordinary
    }
