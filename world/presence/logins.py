"""Which browsers are logged in, and ending logins wherever they are in use.

A cookie, a ticket and a websocket all carry the key of their browser's login, so deleting its row ends all three.
"""

import secrets

from django.db import DatabaseError
from django.db.models import QuerySet

from game.clock import DAY
from world.core import clock
from world.core.transactions import on_commit, transaction
from world.models import BrowserLogin
from world.stage import accounts, sessions

MOST_BROWSERS = 20
LASTS = 30 * DAY
LOGGED_OUT = "You have logged out."
PASSWORD_CHANGED = "Your password has been changed. Log in again with the new one."
_BATCH = 200

_unsaved: set[str] = set()
"""The keys of logins that ended while the database could not be written."""
_unwritten: dict[str, int] = {}
"""The accounts of staff's logins that began while it could not, by key."""


def begin(account: int) -> str:
    """Log a browser in, and return its key. Staff get in even if that cannot be saved yet."""
    key = secrets.token_urlsafe(32)
    try:
        _store(key, account)
    except DatabaseError:
        if accounts.role(account) != "staff" or len(_unwritten) >= _BATCH:
            raise
        _unwritten[key] = account
    return key


@transaction()
def _store(key: str, account: int) -> None:
    """Past the cap, the account's oldest login ends."""
    BrowserLogin.objects.create(key=key, account=account, made=clock.wall())
    _end(
        BrowserLogin.objects.filter(account=account).order_by("-pk")[MOST_BROWSERS:],
        f"Your account has logged in from {MOST_BROWSERS} browsers since this one. Log in again.",
    )


def is_good(key: str, account: int) -> bool:
    if _unwritten.get(key) == account:
        return True
    return key not in _unsaved and BrowserLogin.objects.filter(key=key, account=account).exists()


def log_out(key: str) -> None:
    """End one browser's login. It works even if it cannot be saved yet, since the player may be walking away."""
    _unwritten.pop(key, None)
    try:
        with transaction():
            BrowserLogin.objects.filter(key=key).delete()
    except DatabaseError:
        _unsaved.add(key)
    sessions.disconnect_logins({key}, LOGGED_OUT)


def end_all(account: int) -> None:
    """Make every cookie and ticket of an account's useless, for good."""
    BrowserLogin.objects.filter(account=account).delete()
    for key in [key for key, each in _unwritten.items() if each == account]:
        del _unwritten[key]


@transaction()
def change_password(account: int, hashed: str, connection: int = 0) -> None:
    """Set a player's own password, and log them out everywhere but on the telnet connection that asked.

    A browser that asked is logged out too, because a copy of its cookie cannot be told from the original.
    """
    accounts.set_password_hash(account, hashed)
    end_all(account)
    on_commit(lambda: sessions.keep_through_new_password(connection))
    on_commit(end_outdated)


def end_outdated() -> None:
    """End the connections that were made with an earlier password. `sayso password` sets one from another process."""
    sessions.disconnect_outdated(PASSWORD_CHANGED)


@transaction()
def expire() -> None:
    for key, account in _unwritten.items():
        _store(key, account)
    on_commit(_unwritten.clear)
    _end(
        BrowserLogin.objects.filter(made__lt=clock.wall() - LASTS)[:_BATCH],
        "Your login has run out. Log in again.",
    )
    if ended := set(_unsaved):
        BrowserLogin.objects.filter(key__in=ended).delete()
        on_commit(lambda: _unsaved.difference_update(ended))


def _end(rows: QuerySet[BrowserLogin], reason: str) -> None:
    if keys := {each.key for each in rows}:
        BrowserLogin.objects.filter(key__in=keys).delete()
        on_commit(lambda: sessions.disconnect_logins(keys, reason))
