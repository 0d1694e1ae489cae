"""What all rulesets share about opponents: non-player characters whose conflicts are real.

An opponent never starts a conflict, never chooses a loss that lasts for a player, and loses nothing for good.
"""

from game import house
from game.clock import MINUTE, YEAR, exactly
from game.refusal import Refusal
from game.settings import SettingValues
from game.sheet import Sheet
from game.text import bare, number

MOST_STOPS = 20
"""Rooms in one patrol."""


def parse_orders(typed: str) -> int | None:
    """The most dice that an opponent adds to a roll. None, from "all" or no text, is as many as it can."""
    word = bare(typed)
    if word in ("", "all"):
        return None
    return 0 if word == "none" else number(typed, 0, 99, "Unless it is 'all' or 'none', an order")


def tidy_orders(typed: str) -> str:
    """Orders as they are stored: "" for all, "none", or a number."""
    most = parse_orders(typed)
    return "" if most is None else str(most or "none")


def check_patrol(stops: int, every: int) -> None:
    """Refuse a patrol of this many rooms, with this many game seconds in each, unless it is within the limits."""
    if stops > MOST_STOPS:
        raise Refusal(f"A patrol has at most {MOST_STOPS} rooms.")
    if stops and not MINUTE <= every <= YEAR:
        raise Refusal(f"A patrol stays in each room for {exactly(MINUTE)} to {exactly(YEAR)} of game time.")


def may_add(sheet: Sheet, added: int, available: int) -> int:
    """How many more dice an opponent's orders let it add. A sparring partner adds all that it can."""
    most = sheet.opponent.orders if sheet.opponent else None
    return available if most is None else max(0, min(available, most - added))


def rested_at(sheet: Sheet, rates: SettingValues) -> float | None:
    """The game time at which an opponent is as good as new, if it is waiting for that."""
    since = sheet.opponent.worn_since if sheet.opponent else None
    return None if since is None else since + rates[house.REST]


def rest(sheet: Sheet, now: float, rates: SettingValues, *, is_worn: bool) -> bool:
    """Start, stop or finish an opponent's rest, in a ruleset that gives nothing back by itself.

    Returns whether it has just finished, and the ruleset must restore the sheet.
    """
    if sheet.opponent is None:
        return False
    is_over = (due := rested_at(sheet, rates)) is not None and due <= now
    if is_over or not is_worn:
        sheet.opponent.worn_since = None
    elif due is None:
        sheet.opponent.worn_since = now
    return is_over
