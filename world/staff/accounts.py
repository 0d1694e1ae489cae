"""Staff look into accounts, make them, and reset their passwords. Each of these is audited."""

from dataclasses import dataclass

from game.conflict import Player
from game.refusal import Refusal
from world.characters import lookup, names, restrictions
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.models import Ban, Mute, Profile, Visit
from world.presence import accounts, addresses
from world.staff import moderation
from world.staff.events import PasswordSet
from world.stage import accounts as stage

_MOST_SHARING = 10


@dataclass(frozen=True)
class Details:
    characters: list[Player]
    role: stage.Role
    created: float
    ban: Ban | None
    mute: Mute | None
    visits: list[tuple[Visit, list[str]]]
    """Each recent address, with the characters of other accounts that have used it."""


@transaction()
def look_into(staff: Player, target: Player) -> Details:
    account = target.account
    if account != staff.account:
        moderation.account_of(staff, target)
    audit.record(staff, "look", target.name, "at their characters and addresses")
    return Details(
        lookup.characters_of(account),
        stage.role(account),
        stage.created(account),
        Ban.objects.filter(pk=account).first(),
        restrictions.mute_of(account),
        [(each, _sharing(each)) for each in addresses.recent(account)],
    )


def _sharing(visit: Visit) -> list[str]:
    """The names of others who used a visit's address, less the owner, whose addresses staff may not learn."""
    others = Visit.objects.filter(address=visit.address).exclude(pk=visit.pk).values("account")
    latest = Profile.objects.filter(account__in=others).order_by("-character")
    return [each.name for each in latest[:_MOST_SHARING] if not stage.is_owner(each.account)]


def create(staff: Player, typed: str, hashed: str) -> Player:
    """Make an account for someone, whether or not sign-ups are open."""
    with stage.creating():
        who = accounts.create(names.check_name(typed), hashed)
        audit.record(staff, "create", who.name)
    return who


@transaction()
def set_password(staff: Player, target: Player, hashed: str) -> None:
    if target.account == staff.account:
        raise Refusal("To change your own, type 'password <old> = <new>'.")
    account = moderation.account_of(staff, target)
    stage.set_password_hash(account, hashed)
    audit.record(staff, "password", target.name, "reset in play")
    publish(PasswordSet(account))
