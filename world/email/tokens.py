"""The tokens and codes that emails carry.

None is stored, and none holds an address. Each is tied to the state that it acts on, and dies when that changes.
"""

from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac

from game.clock import DAY
from game.conflict import Player
from world.characters import lookup
from world.models import Ban, EmailAccount, EmailConfirmation, Profile
from world.stage import accounts

LIFETIME = DAY
"""How long a confirmation or a reset is good for, from when it is sent."""
CODE_DIGITS = 8


def code(waiting: EmailConfirmation) -> str:
    number = int(_digest("code", *_confirming(waiting)), 16)
    return f"{number % 10**CODE_DIGITS:0{CODE_DIGITS}}"


def for_confirming(waiting: EmailConfirmation) -> str:
    return _sign("confirm", waiting.account, _confirming(waiting))


def read_confirming(token: str) -> EmailConfirmation | None:
    account, digest = _unsign("confirm", token)
    waiting = EmailConfirmation.objects.filter(pk=account).first()
    return waiting if waiting and _matches(digest, "confirm", _confirming(waiting)) else None


def for_stopping(account: int, address: str) -> str:
    return _sign("stop", account, (address,))


def read_stopping(token: str) -> EmailAccount | None:
    account, digest = _unsign("stop", token)
    row = EmailAccount.objects.filter(pk=account).first()
    return row if row and _matches(digest, "stop", (row.address,)) else None


def for_resetting(who: Player, address: str) -> str:
    return _sign("reset", who.id, _resetting(who.account, address))


def read_resetting(token: str) -> Player | None:
    character, digest = _unsign("reset", token, LIFETIME)
    profile = Profile.objects.filter(pk=character).first()
    row = EmailAccount.objects.filter(pk=profile.account).first() if profile else None
    if profile is None or row is None or Ban.objects.filter(pk=row.account).exists():
        return None
    return lookup.person(profile) if _matches(digest, "reset", _resetting(row.account, row.address)) else None


def _confirming(waiting: EmailConfirmation) -> tuple[str, ...]:
    """The state that a confirmation is signed over. A new password cancels it, in case a stranger gave the address."""
    return waiting.address, waiting.nonce, accounts.password_hash(waiting.account)


def _resetting(account: int, address: str) -> tuple[str, ...]:
    """The state that a reset is signed over. Using it changes the password's hash, so it works once."""
    return address, accounts.password_hash(account)


def _digest(*parts: str) -> str:
    return salted_hmac("sayso.email", "\n".join(parts), algorithm="sha256").hexdigest()[:20]


def _matches(digest: str, purpose: str, state: tuple[str, ...]) -> bool:
    return constant_time_compare(digest, _digest(purpose, *state))


def _sign(purpose: str, key: int, state: tuple[str, ...]) -> str:
    return _signer(purpose).sign(f"{key}.{_digest(purpose, *state)}")


def _unsign(purpose: str, token: str, max_age: int | None = None) -> tuple[int, str]:
    """The key and the digest in a token. A bad one gives the key 0, which no row has."""
    try:
        key, _, digest = _signer(purpose).unsign(token, max_age).partition(".")
    except signing.BadSignature:
        return 0, ""
    return int(key), digest


def _signer(purpose: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"sayso.email.{purpose}", sep=".")
