"""The rates and limits of rocket."""

from typing import Any

from game.clock import DAY, HOUR, WEEK
from game.conflict import Margin
from game.settings import Duration, OneOf, Setting, Whole

TRAITS = Whole("rocket.sheet.traits", 17, "Traits on a new sheet.", 12, 30)
TRAIT = Duration("rocket.recovery.trait", HOUR, "Game time for each lost Trait to return.")
DAILY = Duration("rocket.recovery.basic", DAY, "Game time for each piece to return after a Basic heist.")
WEEKLY = Duration(
    "rocket.recovery.critical", WEEK, "Game time for each piece to return after a Critical heist."
)
REPLACE = Duration("rocket.recovery.replace", 60 * DAY, "Game time until a destroyed piece can be replaced.")
WOUND = Duration("rocket.recovery.wound", DAY, "Game time for each wound to heal.")
LOCKS: dict[Margin, Duration] = {
    "basic": Duration("rocket.lock.basic", 2 * DAY, "Game time that a Basic win locks its fact."),
    "critical": Duration("rocket.lock.critical", 14 * DAY, "Game time that a Critical win locks its fact."),
    "total": Duration("rocket.lock.total", 60 * DAY, "Game time that a Total win locks its fact."),
}
BONUS_LASTS = Duration("rocket.bonus.lasts", 7 * DAY, "Game time that the bonus for foiling a heist lasts.")
RETRAIN = Duration("rocket.retrain", 7 * DAY, "Game time between one retrained Trait and the next.", low=0)
LETHAL = OneOf("rocket.lethal", "consent", "When a combat may be lethal.", ("consent", "open", "off"))

SETTINGS: tuple[Setting[Any], ...] = (
    TRAITS,
    TRAIT,
    DAILY,
    WEEKLY,
    REPLACE,
    WOUND,
    *LOCKS.values(),
    BONUS_LASTS,
    RETRAIN,
    LETHAL,
)
