"""The game's own names for things: its calendar, and what it calls the Attributes.

They change what is read and typed, and never what is stored or decided. So, as with a translation, whatever writes
a sentence asks here, and no rule is handed them.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from game import names
from game.text import bare, fold


@dataclass(frozen=True)
class Wording:
    first_day: tuple[int, int, int] | None = None
    """The year, month and day of day 1, in a game with a calendar."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The display name of each Attribute that has been given another, by its key."""


_source: Callable[[], Wording] = Wording


def follow(source: Callable[[], Wording]) -> None:
    """Take the wording from a function, from now on. A live game gives one that reads its settings."""
    global _source
    _source = source


def current() -> Wording:
    return _source()


def label(key: str) -> str:
    """An Attribute, as it is shown."""
    return current().labels.get(key) or key.title()


def word(key: str) -> str:
    """An Attribute, as it is typed in a command."""
    return label(key).lower() if key in current().labels else key


def words(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(word, keys))


def key_of(typed: str) -> str:
    """The key of the Attribute whose whole display name was typed. Anything else comes back bare."""
    return next((key for key, name in current().labels.items() if fold(name) == bare(typed)), bare(typed))


def choose(typed: str, keys: Collection[str], what: str) -> str:
    """The key that was meant, by its display name or its own. A refusal offers only display names."""
    shown = {word(key): key for key in keys}
    chosen = names.choose(typed, [*shown, *keys], what, prefer=shown)
    return shown.get(chosen, chosen)


def reword(manual: str) -> str:
    """Put the display names into some of the game's own help. It is never for what a player wrote."""
    if not (labels := current().labels):
        return manual
    swaps = {key: word(key) for key in labels} | {key.title(): name for key, name in labels.items()}
    return re.sub(rf"\b(?:{'|'.join(swaps)})\b", lambda found: swaps[found[0]], manual)
