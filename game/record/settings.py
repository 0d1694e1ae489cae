"""The settings of the ledger's house rules."""

from typing import Any

from game.clock import DAY, YEAR
from game.settings import Duration, Setting, Switch, Whole

VETO = Switch("rocket.veto", True, "Whether a player may veto what names their character.")
APPEAL = Duration(
    "rocket.appeal",
    3 * DAY,
    "Real time in which a new fact can be given a second look. 0: none.",
    0,
    YEAR,
)
SHORTEST_LOCK = Duration("rocket.lock.minimum", DAY, "The shortest lock, and the lock after a concession.")
NARRATIONS = Whole("limit.narrations", 30, "Narrations per account per hour. 0: no limit.", 0, 100_000)

SETTINGS: tuple[Setting[Any], ...] = (VETO, APPEAL, SHORTEST_LOCK, NARRATIONS)
