"""What staff do that players are told of."""

from game.conflict import Player
from world.core.events import Event
from world.models import AddressBan


class CharacterOverridden(Event, frozen=True):
    """Staff have changed someone's sheet, name or role, or lifted their ban."""

    staff: Player
    target: Player
    description: str


class AccountShutOut(Event, frozen=True):
    """Staff have banned an account, or only disconnected it."""

    account: int
    reason: str
    is_banned: bool


class AddressBanned(Event, frozen=True):
    ban: AddressBan


class MuteEnded(Event, frozen=True):
    """A mute has run out."""

    account: int


class PasswordSet(Event, frozen=True):
    """Staff have given an account a new password."""

    account: int


class ApplicationSubmitted(Event, frozen=True):
    """A character has asked for approval, or added to what they said."""

    who: Player


class ApplicationAnswered(Event, frozen=True):
    """Staff have commented on an application, or handed it back for changes."""

    staff: Player
    applicant: Player
    text: str
    is_returned: bool


class Approved(Event, frozen=True):
    staff: Player
    who: Player
    text: str


class Announced(Event, frozen=True):
    staff: Player
    text: str


class SettingChanged(Event, frozen=True):
    name: str


class ClockAdvanced(Event, frozen=True):
    seconds: int
