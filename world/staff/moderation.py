"""Roles and bans. Each change is audited, and the player is told."""

from game.conflict import Person
from game.names import pick
from game.refusal import Refusal
from game.screen import Block, Grid, notice, title
from game.text import sentence
from world.characters import chargen
from world.conflicts import playing
from world.core import audit
from world.core.transactions import on_commit, saving
from world.models import Ban
from world.staff import overrides
from world.stage import accounts, notify, sessions
from world.stage.accounts import Role

_ROLES: tuple[Role, ...] = ("player", "builder", "staff")


def _account_of(staff: Person, target: Person) -> int:
    """Staff act on players and builders. Only the owner acts on other staff, and nobody on the owner."""
    account = target.account or 0
    if accounts.is_owner(account) or account == staff.account:
        raise Refusal(
            f"That cannot be done to {'yourself' if account == staff.account else "the game's owner"}."
        )
    if accounts.is_staff(target) and not accounts.is_owner(staff.account or 0):
        raise Refusal(f"{target.name} is staff, so that is for the game's owner to do.")
    return account


@saving()
def set_role(staff: Person, target: Person, typed: str) -> str:
    account, role = _account_of(staff, target), pick(typed, _ROLES, str, "role")
    on_commit(lambda: accounts.set_role(account, role))
    return overrides.done(staff, "role", target, f"the role is now {role}, and was {accounts.role(account)}.")


@saving()
def ban(staff: Person, target: Person, reason: str) -> str:
    account, reason = _account_of(staff, target), sentence(reason, "The reason")
    Ban(account, target.name, reason).save()
    audit.record(staff, "ban", target.name, reason)
    on_commit(lambda: sessions.disconnect(account, f"You are banned from this game: {reason}"))
    return f"{target.name} is banned, with all their characters."


@saving()
def unban(staff: Person, target: Person) -> str:
    if not Ban.objects.filter(pk=target.account or 0).delete()[0]:
        raise Refusal(f"{target.name} is not banned. Type 'ban' for a list.")
    return overrides.done(staff, "unban", target, "the ban is lifted.")


def bans() -> list[Block]:
    rows = [(each.name, each.reason) for each in Ban.objects.order_by("name")]
    return [title("Bans"), Grid(("Name", "Reason"), rows)] if rows else [notice("Nobody is banned.")]


@saving()
def boot(staff: Person, target: Person, reason: str) -> str:
    account, reason = _account_of(staff, target), sentence(reason, "The reason")
    audit.record(staff, "boot", target.name, reason)
    on_commit(lambda: sessions.disconnect(account, f"Staff have disconnected you: {reason}"))
    return f"{target.name} is disconnected."


@saving()
def rename(staff: Person, target: Person, typed: str) -> str:
    if target.account != staff.account:
        _account_of(staff, target)
    name = chargen.rename(target, typed)
    playing.rename(target, name)
    return overrides.done(staff, "rename", target, f"the name is now {name}.")


def delete(staff: Person, target: Person, *, sure: bool) -> str:
    _account_of(staff, target)
    if not sure:
        raise Refusal(
            f"That would delete the character {target.name} for good. To go ahead, type 'destroy/force {target.name}'."
        )
    with saving():
        audit.record(staff, "delete", target.name)
    accounts.delete(target.id)
    return f"{target.name} is deleted."


@saving()
def announce(staff: Person, typed: str) -> None:
    text = sentence(typed, "The announcement")
    audit.record(staff, "announce", "everyone", text)
    notify.tell(sessions.online_ids(), notice(f"Announcement from {staff.name}: {text}"))
