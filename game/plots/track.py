"""How a plot's track moves. Times are game time."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from game.plots.settings import LAPSE, PACE, PACED_THREATS
from game.settings import SettingValues

type Outcome = Literal["ended", "averted", "failed"]

_LONGEST_LOCK = "rocket.lock.total"


class Track(Protocol):
    """A plot, as far as these rules see it."""

    steps: Any
    at: Any
    pace: Any
    """Seconds, or None for `plot.pace`."""
    every: Any
    """Seconds, or None if it does not advance by itself."""
    dice: Any
    averted: Any
    started: Any
    moved: Any
    """When a player last moved it, or None."""
    ticked: Any
    """When it last came round to advancing by itself."""
    losses: Any
    used: Any
    """The attributes that steps have used, since all last were."""


def pace_of(plot: Track, rates: SettingValues) -> int:
    return rates[PACE] if plot.pace is None else int(plot.pace)


def is_raid(plot: Track) -> bool:
    return bool(plot.dice) and plot.pace == 0 and not plot.every


def losses_allowed(plot: Track) -> int:
    """The number of lost rolls at which a raid fails: half its steps, rounded up."""
    return int(plot.steps + 1) // 2


def begin(plot: Track, now: float) -> None:
    plot.at = plot.steps // 2 if plot.every else 0
    plot.started = plot.ticked = now


def next_step(last: float | None, plot: Track, rates: SettingValues) -> float:
    """When a step can next move the track, if the last was at some time: the track's or, against dice, an account's."""
    return 0 if last is None else last + pace_of(plot, rates)


def step(plot: Track, now: float) -> int:
    """Apply a player's step, which pushes a threat back and any other plot on. Returns how far the track moved."""
    plot.moved = now
    return shift(plot, -1 if plot.every else 1)


def lose(plot: Track, now: float) -> int:
    """Apply a lost roll, which costs only a raid anything. Returns how far the track moved."""
    if not is_raid(plot):
        return 0
    plot.losses, plot.moved = plot.losses + 1, now
    return shift(plot, -1)


def shift(plot: Track, by: int) -> int:
    before = plot.at
    plot.at = max(0, min(plot.steps, before + by))
    return int(plot.at - before)


def interval(plot: Track, rates: SettingValues) -> int:
    """The time between a threat's own steps."""
    return int(max(plot.every, rates[PACE]) if rates[PACED_THREATS] else plot.every)


def next_tick(plot: Track, rates: SettingValues) -> float | None:
    return plot.ticked + interval(plot, rates) if plot.every else None


def tick(plot: Track, now: float, rates: SettingValues, *, is_played: bool) -> int:
    """Advance a threat whose time has come, by one however long it has been, and only in a game that is played."""
    if (due := next_tick(plot, rates)) is None or due > now:
        return 0
    plot.ticked = now - (now - due) % interval(plot, rates)
    return shift(plot, 1) if is_played else 0


def lapses(plot: Track, rates: SettingValues) -> float | None:
    """When a player's plot lapses if it does not move. A threat never does."""
    return None if plot.every else (plot.moved or plot.started) + rates[LAPSE]


def outcome(plot: Track) -> Outcome | None:
    if plot.at >= plot.steps:
        return "ended"
    if plot.at == 0 and plot.averted:
        return "averted"
    return "failed" if is_raid(plot) and plot.losses >= losses_allowed(plot) else None


def lock(plot: Track, now: float, rates: SettingValues) -> int:
    """The lock on a plot's fact: for as long as the plot was open, up to the longest."""
    return int(min(now - plot.started, rates.seconds(_LONGEST_LOCK)))


def open_attributes(plot: Track, attributes: Sequence[str]) -> list[str]:
    return [each for each in attributes if each not in plot.used]


def use_attribute(plot: Track, attribute: str, attributes: Sequence[str]) -> None:
    used = {*plot.used, attribute}.intersection(attributes)
    plot.used = [] if len(used) == len(attributes) else sorted(used)
