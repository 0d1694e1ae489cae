"""How the game says no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from game.screen import Block

BROKEN = "Something went wrong in the game. It is in the log; please tell staff what you typed."
"""What a player reads in place of a traceback."""
UNSAVED = (
    "The game could not save that, so it did not happen. Try again in a moment; if it persists, tell staff."
)


class Refusal(Exception):
    """Something a player asked for cannot be done. The message says why, and what to type instead."""

    def __init__(self, message: str, more: Iterable[Block] = (), *, field: str = "") -> None:
        """`field` names the argument at fault, so that a form can show the message beside it."""
        super().__init__(message)
        self.message = message
        self.more = list(more)
        self.field = field


class Restricted(Refusal):
    """The line was understood, but its player may not do that now, as under a mute. No room's verb can hide this."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Name `field` as the one at fault in any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise
