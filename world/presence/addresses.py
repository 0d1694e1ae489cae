"""The addresses that accounts log in from, and those that are banned."""

from ipaddress import ip_network

from game import networks
from game.clock import DAY, roughly
from game.refusal import Refusal
from world.core import clock
from world.core.storage import unless_unable_to_save
from world.core.transactions import Cached, transaction, unsynced_transaction
from world.models import AddressBan, Ban, Visit
from world.stage import accounts

KEPT = 30 * DAY
_MOST_KEPT = 20
_FORGOTTEN_AT_ONCE = 1000

bans = Cached(lambda: [(ip_network(each.network), each) for each in AddressBan.objects.all()])


def is_in_force(ban: Ban | AddressBan) -> bool:
    return ban.until is None or ban.until > clock.wall()


def why(ban: Ban | AddressBan) -> str:
    """What someone reads when a ban keeps them out."""
    whom = "You are" if isinstance(ban, Ban) else "Your address is"
    length = f" for {roughly(max(1, ban.until - clock.wall()))}" if ban.until else ""
    return f"{whom} banned from this game{length}: {ban.reason}"


def ban_on(address: str) -> AddressBan | None:
    found = networks.address(address)
    return next((ban for network, ban in bans() if found and found in network and is_in_force(ban)), None)


def check(address: str, account: int | None = None) -> None:
    """Refuse a banned address. Staff are let in from anywhere, so that no ban can lock them out."""
    if (ban := ban_on(address)) and not (account and accounts.role(account) == "staff"):
        raise Refusal(why(ban))


def admit(account: int, address: str) -> None:
    """Refuse a login from a banned address, or else remember where it came from, if the game can save."""
    check(address, account)
    with unless_unable_to_save():
        _note_visit(account, address)


@unsynced_transaction()
def _note_visit(account: int, address: str) -> None:
    if found := networks.address(address):
        Visit.objects.update_or_create({"at": clock.wall()}, account=account, address=str(found))
        oldest = Visit.objects.filter(account=account).order_by("-at")[_MOST_KEPT:]
        Visit.objects.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()


def recent(account: int) -> list[Visit]:
    """An account's addresses, latest first."""
    return list(Visit.objects.filter(account=account, at__gt=clock.wall() - KEPT).order_by("-at", "-id"))


@transaction()
def forget_old() -> None:
    old = Visit.objects.filter(at__lte=clock.wall() - KEPT)
    Visit.objects.filter(pk__in=old.values("pk")[:_FORGOTTEN_AT_ONCE]).delete()
