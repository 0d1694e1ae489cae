"""Finding the words that an old/new edit means."""

import re
import unicodedata
from collections.abc import Sequence

from game.refusal import Refusal
from game.text import excerpt


def replace_once(texts: Sequence[str], old: str, new: str) -> tuple[int, str] | None:
    """Replace `old` in one of some texts. Returns that text's index and its new form, or None if none has it.

    The first text that has `old` as whole words is chosen, or else the first that has it inside a word.
    It refuses if `old` fits that text in more than one place.
    """
    if not old:
        return None
    inside_a_word: tuple[int, list[int]] | None = None
    for index, text in enumerate(texts):
        starts = [each.start() for each in re.finditer(re.escape(old), text)]
        whole = [each for each in starts if _is_edge(text, each) and _is_edge(text, each + len(old))]
        if whole:
            return index, _replace_at(text, whole, old, new)
        if starts and inside_a_word is None:
            inside_a_word = index, starts
    if inside_a_word is None:
        return None
    index, starts = inside_a_word
    return index, _replace_at(texts[index], starts, old, new)


def _replace_at(text: str, starts: list[int], old: str, new: str) -> str:
    if len(starts) > 1:
        raise Refusal(
            f"'{excerpt(old)}' is there {len(starts)} times, so nothing was changed. "
            "Which do you mean? Give it with a word or two beside it.",
            field="old",
        )
    return text[: starts[0]] + new + text[starts[0] + len(old) :]


def _is_edge(text: str, position: int) -> bool:
    """Whether cutting a text at this position leaves every word whole."""
    return not (_is_in_word(text, position - 1) and _is_in_word(text, position))


def _is_in_word(text: str, position: int) -> bool:
    """Whether the character there is a letter, a digit, an accent, or an apostrophe as in "can't"."""
    if not 0 <= position < len(text):
        return False
    if text[position] in "'’":
        return text[position - 1 : position].isalnum() and text[position + 1 : position + 2].isalnum()
    return unicodedata.category(text[position])[0] in "LMN"
