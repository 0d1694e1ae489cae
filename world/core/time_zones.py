"""Each account's time zone, and showing real times in it.

`clock.stamp` follows Django's current time zone. It is the reader's during their command, their login and their
web request, and otherwise UTC. Wrap `reading` around a screen that is drawn for anyone else.
"""

from contextlib import AbstractContextManager, nullcontext
from zoneinfo import ZoneInfo, reset_tzpath

from django.utils import timezone

from world.core.transactions import Cached, transaction
from world.models import AccountZone

reset_tzpath([])  # use the pinned tzdata package, since the system's rules may be years old
UTC = ZoneInfo("UTC")

_names = Cached(lambda: dict(AccountZone.objects.values_list("account", "name")))


def is_chosen(account: int | None) -> bool:
    return account in _names()


def of(account: int | None) -> ZoneInfo:
    """An account's zone. It is UTC until one is chosen, or if this machine does not know the one that was."""
    try:
        return ZoneInfo(_names()[account or 0])
    except KeyError:
        return UTC


def reading(account: int | None) -> AbstractContextManager[None]:
    """Show real times in an account's zone, for the length of a block."""
    zone = of(account)
    return nullcontext() if zone is timezone.get_current_timezone() else timezone.override(zone)


@transaction()
def choose(account: int, zone: ZoneInfo) -> None:
    AccountZone.objects.update_or_create(account=account, defaults={"name": zone.key})
    _names.amend()[account] = zone.key
