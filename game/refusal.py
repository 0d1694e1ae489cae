"""How the game says no."""

from collections.abc import Iterable

from game.screen import Block

BROKEN = "Something went wrong in the game. It is in the log; please tell staff what you typed."
"""What a player reads in place of a traceback."""


class Refusal(Exception):
    """Something a player asked for cannot be done. The message says why, and what to type instead."""

    def __init__(self, message: str, more: Iterable[Block] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.more = list(more)
