"""Who a browser is: a signed cookie for the site, and a short-lived ticket for the websocket.

Both hold a claim, which is good while its login's row is there and the password is the same.
"""

from typing import Any, NamedTuple

from django.core import signing
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import constant_time_compare

from game.conflict import Player
from server.web.reactor_bridge import on_reactor, writing
from world.characters import lookup
from world.models import Ban, Profile
from world.presence import addresses, logins
from world.stage import accounts

_TICKET_SECONDS = 30
_SALT = "sayso.ticket"


class _Claim(NamedTuple):
    character: int
    mark: str
    key: str = ""
    """Empty in a ticket that no browser asked for, and in a cookie from before logins had keys."""


def _claim(who: Player, key: str) -> _Claim:
    account = who.account
    return _Claim(who.id, accounts.password_marks([account])[account], key)


def _in_cookie(request: HttpRequest) -> _Claim | None:
    stored: list[Any] | None = request.session.get("login") if hasattr(request, "session") else None
    return _Claim(*stored) if stored else None


def _check(claim: _Claim) -> Player | str:
    """Whose claim it is, or why it is no longer good."""
    if (profile := Profile.objects.filter(pk=claim.character).first()) is None:
        return "The character that you logged in as has been deleted."
    who = lookup.person(profile)
    if not constant_time_compare(claim.mark, _claim(who, "").mark):
        return logins.PASSWORD_CHANGED
    if ban := Ban.objects.filter(pk=profile.account).first():
        return addresses.why(ban)
    if claim.key and not logins.is_good(claim.key, profile.account):
        return "Your login has ended. Log in again."
    return who


def log_in(request: HttpRequest, who: Player) -> None:
    """Refuses if the login cannot be saved. Any that the browser had before ends."""
    key = writing(lambda: logins.begin(who.account))
    log_out(request)
    request.session.flush()
    request.session["login"] = _claim(who, key)
    request.META["sayso.visitor"] = who
    rotate_token(request)


def log_out(request: HttpRequest) -> None:
    if key := key_of(request):
        on_reactor(lambda: logins.log_out(key))
        request.session.flush()
        request.session["logged_out"] = True


def key_of(request: HttpRequest) -> str:
    claim = _in_cookie(request)
    return claim.key if claim else ""


def visitor(request: HttpRequest) -> Player | None:
    if "sayso.visitor" not in request.META:
        claim = _in_cookie(request)
        found = _check(claim) if claim and claim.key else None
        request.META["sayso.visitor"] = found if isinstance(found, Player) else None
    who: Player | None = request.META["sayso.visitor"]
    return who


def why_ended(request: HttpRequest) -> str:
    """Why this browser is no longer logged in, if it once was."""
    if (claim := _in_cookie(request)) is None:
        return logins.LOGGED_OUT if request.session.get("logged_out") else ""
    found = _check(claim)
    return found if isinstance(found, str) else ""


def turn_away(request: HttpRequest) -> None:
    """Treat this one request as a stranger's, whatever its cookie says."""
    request.META["sayso.visitor"] = None


def ticket(who: Player, key: str = "") -> str:
    """With a login's `key`, the ticket and the connection that it opens end when that login does."""
    return signing.dumps(_claim(who, key), salt=_SALT)


def redeem(signed: str) -> Player | None:
    try:
        found = _check(_Claim(*signing.loads(signed, salt=_SALT, max_age=_TICKET_SECONDS)))
    except signing.BadSignature:
        return None
    return found if isinstance(found, Player) else None


def key_in(signed: str) -> str:
    """The login's key in a ticket that `redeem` has taken."""
    return _Claim(*signing.loads(signed, salt=_SALT)).key
