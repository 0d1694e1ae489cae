"""A plot in words."""

import re

from game.plots import track
from game.plots.track import Track

WINNER = "{winner}"


def bar(plot: Track) -> str:
    """The track, as in "[##----] 2 of 6"."""
    return f"[{'#' * plot.at}{'-' * (plot.steps - plot.at)}] {plot.at} of {plot.steps}"


def kind(plot: Track, *, is_sealed: bool) -> str:
    if plot.every:
        return "threat"
    if is_sealed:
        return "mystery"
    return "raid" if track.is_raid(plot) else "plot"


def with_winner(text: str, name: str = "") -> str:
    """An ending with a name for each `{winner}`. With no name yet, it says "the winner"."""
    if name:
        return text.replace(WINNER, name)
    at_start = re.compile(rf"(^|[.!?] ){re.escape(WINNER)}")
    return at_start.sub(r"\1The winner", text).replace(WINNER, "the winner")
