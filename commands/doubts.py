"""Lines that could mean two things. If one of those is public or cannot be undone, the game asks."""

import re
from difflib import SequenceMatcher
from functools import cache

from commands.manual.entries import HelpEntry
from game.screen import Block, Hint, faint

_SENTENCE = re.compile(r"[A-Z][a-z']*,? [^=\s]*+\s[^=]*[.!?…][\"”]?")
_MUSH_MARKUP = re.compile(
    r"(?<![%\w/])%[cx][a-z<#]|%[cx]n|\[(?:ansi|space|repeat|center|ljust|rjust)\(", re.IGNORECASE
)
_SURNAME_PREFIX = re.compile(r"\b(Mc|Mac|Fitz|De|Di|Du|La|Le|Van)(?=[A-Z])")
_SHORTEST_PASSWORD = 8

NO_MARKUP = faint(
    "Colour codes and functions are shown as you typed them. Only %r, %t and %b are special, and "
    "each reader chooses their own colours."
)


def is_prose(line: str) -> bool:
    """Whether a line reads as a sentence of three words or more, which may be a pose that has lost its colon."""
    return _SENTENCE.fullmatch(line) is not None


def way_to_pose(line: str) -> list[Block]:
    """For a refused line that reads as prose, how to send it to the scene."""
    return (
        [Hint(":<your pose>", 'To pose, start with : and to speak, start with ".')] if is_prose(line) else []
    )


def could_be_a_password(word: str, password: str = "") -> bool:
    """Whether a word after the first of a name is like `password`, or is long and has digits or capitals inside it."""
    word, password = word[:200], password[:200]
    if (
        len(word) >= _SHORTEST_PASSWORD - 2
        and SequenceMatcher(None, word.lower(), password.lower()).ratio() >= 0.75
    ):
        return True
    parts = re.split("['’-]", _SURNAME_PREFIX.sub("", word))
    has_inner_capital = any(part[1:] != part[1:].lower() and not part.isupper() for part in parts)
    return len(word) >= _SHORTEST_PASSWORD and (has_inner_capital or any(map(str.isdigit, word)))


def has_markup(line: str) -> bool:
    return _MUSH_MARKUP.search(line) is not None


@cache
def takes_no_words(command: type, switch: str) -> bool:
    """Whether each Usage line for one of a built-in command's switches, or with "" for none, is a bare verb."""
    if not command.__module__.startswith("commands."):
        return False
    syntaxes = [each.command for each in HelpEntry.of(command).usage]
    mine = [each for each in syntaxes if each.split()[0].partition("/")[2] == switch]
    return bool(mine) and not any(" " in each or "<" in each for each in mine)
