"""How many columns of a terminal text takes.

Rich knows each character's width, but remembers only 4,096, so a long text in Chinese or Korean has it search for each.
"""

import re
import sys
from bisect import bisect_right
from itertools import accumulate

from rich import cells

_UNKNOWN = 3
_known = bytearray([_UNKNOWN]) * (sys.maxunicode + 1)
"""Each character's width, by its code point."""
_JOINED = re.compile("\u200d.?\ufe0f?|[^\u200d]\ufe0f")
"""Characters that are drawn as part of an emoji, and so do not have their usual widths."""


def _of_each(text: str) -> bytearray:
    widths = bytearray(text.translate(_known), "ascii")
    if _UNKNOWN in widths:
        for each in set(text):
            if _known[ord(each)] == _UNKNOWN:
                _known[ord(each)] = cells.get_character_cell_size(each)
        widths = bytearray(text.translate(_known), "ascii")
    if "\u200d" in text or "\ufe0f" in text:
        for found in _JOINED.finditer(text):
            widths[found.start() : found.end()] = bytes([cells.cell_len(found[0])]).ljust(
                len(found[0]), b"\0"
            )
    return widths


def columns(text: str) -> int:
    return len(text) if text.isascii() and text.isprintable() else sum(_of_each(text))


def chop(word: str, width: int) -> list[str]:
    """Cut a word into pieces that fit a width. A character of no width stays with the one before it."""
    edges, pieces, start = [0, *accumulate(_of_each(word))], [], 0
    while start < len(word):
        end = max(bisect_right(edges, edges[start] + width) - 1, start + 1)
        pieces.append(word[start:end])
        start = end
    return pieces
