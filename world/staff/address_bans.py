"""Bans on addresses and ranges. They keep out sign-ups, and the logins of everyone but staff."""

from game import networks
from game.clock import DAY
from game.conflict import Person, Player
from game.networks import Network
from game.refusal import Refusal
from game.text import Sentence, listed
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.models import AddressBan
from world.presence import addresses
from world.staff import moderation
from world.staff.events import AddressBanned

_MOST = 1000


@transaction()
def ban(staff: Player, target: Player | Network, reason: Sentence, seconds: int | None = None) -> str:
    """Ban a range, or the addresses that a player used within a day of their last login."""
    if isinstance(target, Person):
        ranges, name = _ranges_of(staff, target), target.name
    else:
        ranges, name = [target], ""
    fields = {
        "name": name,
        "reason": reason,
        "until": None if seconds is None else moderation.end_of(seconds),
    }
    for each in ranges:
        row, _ = AddressBan.objects.update_or_create(fields, network=str(each))
        audit.record(staff, "ban", f"{each} {name}".strip(), f"{moderation.length(seconds)}: {reason}")
        publish(AddressBanned(row))
    if AddressBan.objects.count() > _MOST:
        raise Refusal(
            f"{_MOST} ranges are banned, which is the most. Lift some with 'unban/address <range>'."
        )
    addresses.bans.changed()
    return f"Nobody but staff can log in or sign up from {listed(map(str, ranges))}, {moderation.length(seconds)}."


def _ranges_of(staff: Player, target: Player) -> list[Network]:
    if not (visits := addresses.recent(moderation.account_of(staff, target))):
        raise Refusal(f"No recent address of {target.name}'s is known. Type 'ban {target.name} = <reason>'.")
    latest = (networks.around(each.address) for each in visits if each.at > visits[0].at - DAY)
    return list(dict.fromkeys(filter(None, latest)))


@transaction()
def unban(staff: Person, target: Person | Network) -> str:
    """Lift the ban on a range, or those that were made by someone's name."""
    if isinstance(target, Person):
        rows = AddressBan.objects.filter(name=target.name)
    else:
        rows = AddressBan.objects.filter(network=str(target))
    if not (ranges := list(rows.values_list("network", flat=True))):
        raise Refusal("There is no ban on exactly that. Type 'ban/address' for a list.")
    for each in ranges:
        audit.record(staff, "unban", each)
    rows.delete()
    addresses.bans.changed()
    return f"The ban on {listed(ranges)} is lifted."


@transaction()
def end(key: int) -> None:
    ended = AddressBan.objects.get(pk=key)
    audit.record("The clock", "unban", ended.network, "it ran out")
    ended.delete()
    addresses.bans.changed()
