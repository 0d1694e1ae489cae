"""What staff do that players are told of."""

from game.conflict import Person
from world.core.events import Event


class CharacterOverridden(Event, frozen=True):
    """Staff have changed someone's sheet, name or role, or lifted their ban."""

    staff: Person
    target: Person
    description: str


class AccountShutOut(Event, frozen=True):
    """Staff have banned an account, or only disconnected it."""

    account: int
    reason: str
    is_banned: bool


class Announced(Event, frozen=True):
    staff: Person
    text: str


class SettingChanged(Event, frozen=True):
    name: str


class ClockAdvanced(Event, frozen=True):
    seconds: int
