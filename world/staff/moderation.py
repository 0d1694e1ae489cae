"""Roles, bans and announcements. Each change is audited, and returns itself in words."""

from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence
from world.characters import names
from world.core import audit
from world.core.events import publish
from world.core.transactions import on_commit, saving
from world.models import Ban
from world.staff.events import AccountShutOut, Announced
from world.staff.overrides import record_override
from world.stage import accounts
from world.stage.accounts import Role

ROLES: tuple[Role, ...] = ("player", "builder", "staff")


def _account_of(staff: Person, target: Person) -> int:
    """The target's account, if this member of staff may act on it.

    Staff act on players and builders. Only the owner acts on other staff, and nobody on the owner.
    """
    account = target.account or 0
    if accounts.is_owner(account) or account == staff.account:
        raise Refusal(
            f"That cannot be done to {'yourself' if account == staff.account else "the game's owner"}."
        )
    if accounts.is_staff(target) and not accounts.is_owner(staff.account or 0):
        raise Refusal(f"{target.name} is staff, so that is for the game's owner to do.")
    return account


@saving()
def set_role(staff: Person, target: Person, role: Role) -> str:
    account = _account_of(staff, target)
    on_commit(lambda: accounts.set_role(account, role))
    return record_override(
        staff, "role", target, f"the role is now {role}, and was {accounts.role(account)}."
    )


@saving()
def ban(staff: Person, target: Person, reason: Sentence) -> str:
    account = _account_of(staff, target)
    Ban(account, target.name, reason).save()
    audit.record(staff, "ban", target.name, reason)
    publish(AccountShutOut(account, reason, is_banned=True))
    return f"{target.name} is banned, with all their characters."


@saving()
def unban(staff: Person, target: Person) -> str:
    if not Ban.objects.filter(pk=target.account or 0).delete()[0]:
        raise Refusal(f"{target.name} is not banned. Type 'ban' for a list.")
    return record_override(staff, "unban", target, "the ban is lifted.")


@saving()
def boot(staff: Person, target: Person, reason: Sentence) -> str:
    account = _account_of(staff, target)
    audit.record(staff, "boot", target.name, reason)
    publish(AccountShutOut(account, reason, is_banned=False))
    return f"{target.name} is disconnected."


@saving()
def rename(staff: Person, target: Person, typed: str) -> str:
    if target.account != staff.account:
        _account_of(staff, target)
    return record_override(staff, "rename", target, f"the name is now {names.rename(target, typed)}.")


def delete(staff: Person, target: Person, *, sure: bool) -> str:
    """Delete a character. Unless `sure`, say how to confirm instead."""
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
def announce(staff: Person, text: Sentence) -> None:
    audit.record(staff, "announce", "everyone", text)
    publish(Announced(staff, text))
