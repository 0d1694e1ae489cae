"""The browsers that have asked for pushes, and the services to which the game will post."""

import os
import re

from game.refusal import Refusal
from world.core.transactions import Cached, transaction
from world.models import BrowserLogin, PushDevice

_SERVICES = ("fcm.googleapis.com", "push.services.mozilla.com", "push.apple.com", "notify.windows.com")
"""Chrome's, Firefox's, Safari's and Edge's. Each covers its subdomains."""
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::\d+)?)/[!-\[\]-~]{0,2000}")
_KEY, _SECRET = re.compile(r"[\w-]{87}=?", re.ASCII), re.compile(r"[\w-]{22}={0,2}", re.ASCII)


accounts = Cached(lambda: frozenset(PushDevice.objects.values_list("login__account", flat=True)))
"""Those that have a device, and some that had one."""


def is_allowed(endpoint: str) -> bool:
    """Whether an address is an https one at a known push service, or at one that is named in SAYSO_PUSH_HOSTS."""
    added = os.environ.get("SAYSO_PUSH_HOSTS", "").lower().replace(",", " ").split()
    found = _ENDPOINT.fullmatch(endpoint)
    return bool(found and any(f".{found[1]}".endswith(f".{each}") for each in (*_SERVICES, *added)))


@transaction()
def subscribe(login: str, endpoint: str, public_key: str, secret: str) -> None:
    if not is_allowed(endpoint):
        raise Refusal(
            "This game does not know your browser's push service. Staff can ask its operator to add it."
        )
    row = BrowserLogin.objects.filter(key=login).first()
    if row is None or not _KEY.fullmatch(public_key) or not _SECRET.fullmatch(secret):
        raise Refusal("That did not work. Log in again, and try once more.")
    PushDevice.objects.filter(endpoint=endpoint).exclude(login=row).delete()
    PushDevice.objects.update_or_create(
        {"endpoint": endpoint, "public_key": public_key, "secret": secret}, login=row
    )
    accounts.changed()


@transaction()
def unsubscribe(login: str) -> None:
    PushDevice.objects.filter(login__key=login).delete()
