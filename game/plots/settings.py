"""The rates and limits of plots."""

from typing import Any

from game.clock import DAY, YEAR
from game.settings import Duration, Setting, Switch, Whole

PACE = Duration(
    "plot.pace", 2 * DAY, "Game time between a plot's steps; against dice, between one account's.", 0, YEAR
)
LAPSE = Duration("plot.lapse", 30 * DAY, "Game time after which a player's plot that has not moved lapses.")
PRIZES = Whole("plot.prizes", 3, "Titles that one rocket sheet can bid as Equipment. 0: none.", 0, 6)
PACED_THREATS = Switch("plot.paced", False, "Whether no threat advances faster than plot.pace.")

SETTINGS: tuple[Setting[Any], ...] = (PACE, LAPSE, PRIZES, PACED_THREATS)
