"""Django's mail settings, from SAYSO_EMAIL_URL and SAYSO_EMAIL_FROM."""

import os
from email.utils import formataddr, parseaddr
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from server.site import Problem, Site

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_TIMEOUT = 30


def django_settings(site: Site) -> dict[str, object]:
    """Read the two variables, and refuse a malformed one. With no URL, EMAIL_HOST is empty and nothing is sent."""
    if not (typed := os.environ.get("SAYSO_EMAIL_URL", "").strip()):
        return {"EMAIL_HOST": ""}
    url = _split(typed)
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or _PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+starttls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": _TIMEOUT,
        "DEFAULT_FROM_EMAIL": _sender(site),
        "SAYSO_WEB_URL": site.web_url,
    }


def _split(typed: str) -> SplitResult:
    """Check the URL. The refusal does not repeat it, since it may hold a password."""
    try:
        url = urlsplit(typed)
        is_good = (
            url.scheme in _PORTS
            and bool((url.hostname or "").encode("idna"))
            and url.port != 0
            and not (url.path.strip("/") or url.query or url.fragment or " " in typed)
            and bool(url.username) == bool(url.password)
            and unquote(f"{url.username}{url.password}").isascii()  # smtplib can send no other login
        )
    except ValueError:
        is_good = False
    if not is_good:
        raise Problem(
            "SAYSO_EMAIL_URL must look like smtp://host:25, smtp+starttls://user:password@host:587 or "
            "smtps://user:password@host:465, with the user and password in percent-encoded ASCII. "
            "Unset it to send no email."
        )
    return url


def _sender(site: Site) -> str:
    if not (typed := os.environ.get("SAYSO_EMAIL_FROM", "").strip()):
        guess = f"noreply@{urlsplit(site.web_url).hostname}"
        return guess if _is_address(guess) else "noreply@localhost"
    name, address = parseaddr(typed)
    if not _is_address(address) or not typed.isprintable():
        raise Problem("SAYSO_EMAIL_FROM must look like game@example.org or 'Our Game <game@example.org>'.")
    return formataddr((name, address))


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return text.isascii()
