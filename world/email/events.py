"""What happens to an account's address. No event holds the address itself."""

from game.conflict import Player
from world.core.events import Event


class AddressConfirmed(Event, frozen=True):
    account: int


class EmailRefused(Event, frozen=True):
    """The mail server will never take an email that was for this character's player."""

    who: Player


class PasswordReset(Event, frozen=True):
    who: Player
