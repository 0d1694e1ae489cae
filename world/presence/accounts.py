"""Accounts and their characters: signing up, logging in, and leaving for good.

Hashing a password takes long enough to stall every player, so it is done in a thread, between a first
step and a second that both run on the reactor.
"""

from collections import deque
from dataclasses import dataclass

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from game.clock import HOUR, MINUTE, roughly
from game.conflict import Player
from game.refusal import Refusal, blaming
from game.screen import Hint
from game.text import bare, capped
from world.characters import lookup, names, seats
from world.characters.events import Created, Deleting
from world.characters.sheets import sheets_of
from world.core import clock, settings
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.models import Ban, Notice, Profile, SheetRow
from world.presence import addresses, invitations, leaving
from world.stage import accounts, rooms

MOST_CHARACTERS = 3
_PASSWORD_CAP = 200
_FREE_GUESSES = 3
_LONGEST_WAIT = 15 * MINUTE

_signups: deque[tuple[float, str]] = deque()
_guesses: dict[tuple[str, object], tuple[int, float]] = {}
"""By address and account: how many wrong passwords, and when the last was tried."""


def check_password_strength(name: str, password: str) -> None:
    capped(password, _PASSWORD_CAP, "That password")
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal(f"{' '.join(error.messages)} Choose another.") from None
    if bare(password) and bare(password) in bare(name):
        raise Refusal(
            "The password is the same as the name, or a part of it, and everyone sees names. Choose another."
        )


def check_signup(typed: str, password: str, address: str, invitation: str = "") -> str:
    """Refuse a sign-up that could not go through. Returns the tidied name."""
    addresses.check(address)
    if invitation:
        invitations.find(invitation)
    elif not settings.is_open_to_sign_ups():
        raise Refusal(
            "Sign-ups are closed for now. If you have an account, type 'connect <name> <password>'.",
            [Hint("invitation <code>", "If staff have given you one.")],
        )
    while _signups and _signups[0][0] < clock.elapsed() - HOUR:
        _signups.popleft()
    most = rates()[settings.SIGNUPS]
    if most and sum(each == address for _, each in _signups) >= most:
        raise Refusal("Too many accounts have come from your address within the hour. Try again later.")
    with blaming("name"):
        name = names.check_name(typed)
    with blaming("password"):
        check_password_strength(name, password)
    return name


def sign_up(name: str, password: str, hashed: str, address: str, invitation: str = "") -> Player:
    """Make an account. The checks run again, since someone may have taken the name while the password was hashed."""
    with accounts.creating():
        who = create(check_signup(name, password, address, invitation), hashed)
        addresses.admit(who.account, address)
        if invitation:
            invitations.use(invitations.find(invitation), who)
    _signups.append((clock.elapsed(), address))
    return who


def create(name: str, hashed: str, *, owner: bool = False) -> Player:
    with accounts.creating():
        return _new_character(accounts.new_account(name, hashed, owner=owner), name)


def add_character(who: Player, typed: str) -> Player:
    if len(lookup.characters_of(who.account)) >= MOST_CHARACTERS:
        raise Refusal(f"An account has at most {MOST_CHARACTERS} characters. Type 'alts' to see yours.")
    with accounts.creating():
        names.TEXT.admit(who, typed)
        return _new_character(who.account, names.check_name(typed, account=who.account))


def _new_character(account: int, name: str) -> Player:
    profile = Profile(character=accounts.new_character(account, name), account=account)
    names.claim_name(profile, name)
    publish(Created(who := lookup.person(profile)))
    return who


@dataclass(frozen=True)
class Attempt:
    who: Player | None
    stored: str
    key: tuple[str, object]

    def matches(self, password: str) -> bool:
        """Check a password, with or without quotes round it. It is slow, and safe to run in a thread."""
        inner = unquoted(password)
        spellings = dict.fromkeys((password, inner, f'"{inner}"'))
        is_possible = self.who is not None and len(inner) <= _PASSWORD_CAP
        return is_possible and any(check_password(each, self.stored) for each in spellings)


def unquoted(password: str) -> str:
    """A password without the quotes that a MUSH player puts round one with spaces."""
    return password[1:-1] if len(password) > 2 and {password[0], password[-1]} <= set('"“”') else password


def begin_login(typed: str, address: str) -> Attempt:
    """Count a guess. Waits double for that address and account alone, so the rest of a household can play."""
    name = lookup.named(typed)
    who = lookup.person(name.profile) if name else None
    key, now = (address, who.account if who else None), clock.elapsed()
    for stale in [each for each, (_, last) in _guesses.items() if last < now - HOUR]:
        del _guesses[stale]
    if who is None:
        return Attempt(None, "", key)
    wrong, last = _guesses.get(key, (0, 0.0))
    if (
        wrong >= _FREE_GUESSES
        and (wait := last + min(2.0 ** (wrong - _FREE_GUESSES + 1), _LONGEST_WAIT) - now) > 0
    ):
        raise Refusal(f"Too many wrong passwords for that name. Try again in {roughly(max(wait, 1))}.")
    _guesses[key] = (min(wrong + 1, 30), now)
    return Attempt(who, accounts.password_hash(who.account), key)


def finish_login(attempt: Attempt, matched: bool) -> Player:
    """The password may have been changed while the old one was being checked."""
    if (
        attempt.who is None
        or not matched
        or attempt.stored != accounts.password_hash(attempt.who.account or 0)
    ):
        raise Refusal(
            "That name and password do not match. Try again, or make a character if you are new.",
            [Hint("create <name> <password>", "Make a character and start playing.")],
        )
    _guesses.pop(attempt.key, None)
    account = attempt.who.account or 0
    if (ban := Ban.objects.filter(pk=account).first()) and addresses.is_in_force(ban):
        raise Refusal(addresses.why(ban))
    addresses.admit(account, attempt.key[0])
    return attempt.who


def hash_password(password: str) -> str:
    """Hash a password. It is slow, and safe to run in a thread."""
    return make_password(password)


def delete_character(who: Player) -> list[str]:
    """Delete a character as their player, now or when they have nothing left to escape. Returns what it waits for."""
    seats.check_free(who, f"{who.name} is")  # or deleting a helper would undo a conflict that was going badly
    return leaving.delete_or_wait(who)


@transaction()
def forget_character(character: int, name: str) -> None:
    """Clear up after a character who is being deleted. Their sheets retire, and their history stays."""
    if not Profile.objects.filter(pk=character).exists():  # they were handed over to another account
        return
    publish(Deleting(character, name))
    sheets_of(character).set_on_all(retired="Left the game.")
    SheetRow.objects.filter(character=character, state="draft").delete()
    Notice.objects.filter(character=character).delete()
    names.reserve_names(character)
    Profile.objects.filter(pk=character).delete()


def go_home(who: Player) -> None:
    if (here := rooms.find_room_of(who.id)) and here.id == rooms.lobby():
        raise Refusal("You are in the lobby already. Type 'look' to see the ways out.")
    rooms.teleport(who.id, rooms.lobby())
