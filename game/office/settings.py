"""The rates and limits of office."""

from typing import Any

from game.clock import DAY, HOUR
from game.settings import Duration, Setting, Whole

SOUL = Whole("office.soul", 10, "The most soul that anyone has, and what they start with.", 2, 100)
BURN = Whole("office.burn", 3, "The most soul that can be burned on one roll.", 0, 20)
SICK_EVERY = Duration("office.sick.every", DAY, "Game time between calls in sick.", low=0)
SICK_AWAY = Duration("office.sick.away", HOUR, "Game time away from conflicts after calling in sick.")
SICK_SOUL = Whole("office.sick.soul", 3, "Soul that returns after a sick leave.", 0, 100)
BURNOUT = Duration("office.burnout", DAY, "Game time away from conflicts at zero soul.")

SETTINGS: tuple[Setting[Any], ...] = (SOUL, BURN, SICK_EVERY, SICK_AWAY, SICK_SOUL, BURNOUT)
