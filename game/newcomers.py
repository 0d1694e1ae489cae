"""The guard that keeps a throwaway account or sheet from doing lasting harm."""

from game import house
from game.clock import roughly
from game.refusal import Refusal
from game.settings import SettingValues


def is_new(age: float, rates: SettingValues) -> bool:
    """Whether an account or a sheet of this age, in real seconds, is still under the guard."""
    return bool(rates[house.NEWCOMER]) and age < rates[house.NEWCOMER]


def check(age: float, rates: SettingValues, action: str, what: str = "sheet") -> None:
    if is_new(age, rates):
        raise Refusal(f"Your {what} is new here. You can {action} in {roughly(rates[house.NEWCOMER] - age)}.")
