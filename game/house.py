"""The settings of the house rules that all rulesets share."""

from typing import Any

from game.clock import DAY, HOUR, MINUTE, WEEK
from game.plots import settings as _plots
from game.record import settings as _record
from game.settings import Duration, Number, Setting, Whole

SPEED = Number("clock.speed", 1.0, "Game seconds per real second. 0 pauses the clock.", 0, 1_000_000)
STEP = Duration("timer.step", 10 * MINUTE, "Real time allowed for each phase of a conflict.", high=WEEK)
SUPPORT = Duration("timer.support", 90, "Real time that a roll waits for bystanders.", low=0, high=DAY)
OBJECTION = Duration(
    "timer.objection", 30 * MINUTE, "Real time in which to challenge a narration.", high=WEEK
)
SLOW = Duration(
    "timer.slow",
    DAY,
    "In a slow scene, real time for each phase, for helpers and for objections.",
    high=4 * WEEK,
)
IDLE = Duration("guard.idle", 30 * MINUTE, "Nobody idle for longer can be challenged. 0: no limit.", low=0)
PAIR = Whole(
    "guard.pair", 6, "Conflicts an hour that one account may start on another. 0: no limit.", 0, 1000
)
VICTIM = Duration(
    "guard.victim", 12 * HOUR, "Game time that a beaten target is safe from the same attack. 0: none.", low=0
)
ABSENCE = Duration(
    "guard.absence", WEEK, "How often silence saves a player from a permanent loss. 0: always.", low=0
)

NEWCOMER = Duration(
    "guard.newcomer",
    3 * DAY,
    "Real time for which a newcomer cannot destroy, finish or answer, nor lend or deny against an older account. 0: off.",
    low=0,
)
REST = Duration(
    "opponent.rest", HOUR, "Game time after which an office or feegle opponent is as good as new."
)
INVOCATIONS = Whole(
    "story.invocations", 2, "Facts that a character can invoke before one must return. 0: none.", 0, 12
)
RECOVERY = Duration("story.recovery", DAY, "Game time for each spent invocation to return.")

ATTENTIVE = 5 * MINUTE
"""A roll waits for bystanders who typed something this recently."""

SETTINGS: tuple[Setting[Any], ...] = (
    SPEED,
    STEP,
    SUPPORT,
    OBJECTION,
    SLOW,
    IDLE,
    PAIR,
    VICTIM,
    ABSENCE,
    NEWCOMER,
    REST,
    INVOCATIONS,
    RECOVERY,
    *_record.SETTINGS,
    *_plots.SETTINGS,
)
