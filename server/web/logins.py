"""Who a browser is: a signed cookie for the site, and a short-lived ticket for the websocket."""

from django.core import signing
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import constant_time_compare, salted_hmac

from game.conflict import Person
from world.characters import lookup
from world.models import Ban, Profile
from world.stage import accounts

_TICKET_SECONDS = 30
_SALT = "sayso.ticket"


def _claim(who: Person) -> list[int | str]:
    """It is tied to the password, so that changing it logs every browser out."""
    return [
        who.id,
        salted_hmac("sayso.login", accounts.password_hash(who.account or 0), algorithm="sha256").hexdigest(),
    ]


def _person(claim: list[int | str] | None) -> Person | None:
    profile = Profile.objects.filter(pk=claim[0]).first() if claim else None
    if claim is None or profile is None or Ban.objects.filter(pk=profile.account).exists():
        return None
    who = lookup.person(profile)
    return who if constant_time_compare(str(claim[1]), str(_claim(who)[1])) else None


def log_in(request: HttpRequest, who: Person) -> None:
    request.session.flush()
    request.session["login"] = _claim(who)
    rotate_token(request)


def visitor(request: HttpRequest) -> Person | None:
    if "sayso.visitor" not in request.META:
        request.META["sayso.visitor"] = (
            _person(request.session.get("login")) if hasattr(request, "session") else None
        )
    who: Person | None = request.META["sayso.visitor"]
    return who


def turn_away(request: HttpRequest) -> None:
    """Treat this one request as a stranger's, whatever its cookie says."""
    request.META["sayso.visitor"] = None


def ticket(who: Person) -> str:
    return signing.dumps(_claim(who), salt=_SALT)


def redeem(signed: str) -> Person | None:
    try:
        return _person(signing.loads(signed, salt=_SALT, max_age=_TICKET_SECONDS))
    except signing.BadSignature:
        return None
