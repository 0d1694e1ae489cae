"""Roles, bans, mutes and announcements. Each change is audited, and returns a sentence that describes it."""

from game.clock import YEAR, exactly
from game.conflict import Player
from game.refusal import Refusal
from game.text import Sentence
from world.characters import names, restrictions
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import on_commit, transaction
from world.models import Ban, Mute, Purge
from world.staff.events import AccountShutOut, Announced, MuteEnded
from world.staff.overrides import record_override
from world.stage import accounts
from world.stage.accounts import Role

ROLES: tuple[Role, ...] = ("player", "builder", "staff")
_LONGEST = 10 * YEAR


def account_of(staff: Player, target: Player) -> int:
    """The target's account, if this member of staff may act on it.

    Staff act on players and builders. Only the owner acts on other staff, and nobody on the owner.
    """
    account = target.account
    if account == staff.account:
        raise Refusal("That cannot be done to yourself.")
    if accounts.is_owner(account):
        raise Refusal("That cannot be done to the game's owner.")
    if accounts.is_staff(target) and not accounts.is_owner(staff.account):
        raise Refusal(f"{target.name} is staff, so that is for the game's owner to do.")
    return account


@transaction()
def set_role(staff: Player, target: Player, role: Role) -> str:
    account = account_of(staff, target)
    on_commit(lambda: accounts.set_role(account, role))
    return record_override(
        staff, "role", target, f"the role is now {role}, and was {accounts.role(account)}."
    )


@transaction()
def ban(staff: Player, target: Player, reason: Sentence, seconds: int | None = None) -> str:
    """Ban an account, for so many real seconds or with no end. It replaces any ban that they had."""
    account = account_of(staff, target)
    Ban(account, target.name, reason, None if seconds is None else end_of(seconds)).save()
    audit.record(staff, "ban", target.name, f"{length(seconds)}: {reason}")
    publish(AccountShutOut(account, reason, is_banned=True))
    return f"{target.name} is banned {length(seconds)}, with all their characters."


def end_of(seconds: int) -> float:
    """The Unix time at which a ban or a mute of this length ends."""
    if not 0 < seconds <= _LONGEST:
        raise Refusal("Give a duration from 1 second to 10 years, such as 30m or 3d.")
    return clock.wall() + seconds


def length(seconds: int | None) -> str:
    return "until it is lifted" if seconds is None else f"for {exactly(seconds)}"


@transaction()
def end_ban(account: int) -> None:
    ended = Ban.objects.get(pk=account)
    audit.record("The clock", "unban", ended.name, "it ran out")
    Purge.objects.filter(pk=account).delete()
    ended.delete()


@transaction()
def mute(staff: Player, target: Player, reason: Sentence, seconds: int) -> str:
    """Keep an account's words from everyone but staff, for so many real seconds."""
    Mute(account_of(staff, target), target.name, reason, end_of(seconds)).save()
    restrictions.mutes.changed()
    ending = f": {reason}" if reason else "."
    return record_override(staff, "mute", target, f"muted {length(seconds)}{ending}")


@transaction()
def unmute(staff: Player, target: Player) -> str:
    if not Mute.objects.filter(pk=account_of(staff, target)).delete()[0]:
        raise Refusal(f"{target.name} is not muted. Type 'mute' for a list.")
    restrictions.mutes.changed()
    return record_override(staff, "unmute", target, "the mute is lifted.")


@transaction()
def end_mute(account: int) -> None:
    Mute.objects.filter(pk=account).delete()
    restrictions.mutes.changed()
    publish(MuteEnded(account))


@transaction()
def unban(staff: Player, target: Player) -> str:
    if not Ban.objects.filter(pk=target.account).delete()[0]:
        raise Refusal(f"{target.name} is not banned. Type 'ban' for a list.")
    Purge.objects.filter(pk=target.account).delete()
    return record_override(staff, "unban", target, "the ban is lifted.")


@transaction()
def boot(staff: Player, target: Player, reason: Sentence) -> str:
    account = account_of(staff, target)
    audit.record(staff, "boot", target.name, reason)
    publish(AccountShutOut(account, reason, is_banned=False))
    return f"{target.name} is disconnected."


@transaction()
def rename(staff: Player, target: Player, typed: str) -> str:
    if target.account != staff.account:
        account_of(staff, target)
    return record_override(staff, "rename", target, f"the name is now {names.rename(target, typed)}.")


def delete(staff: Player, target: Player, *, sure: bool) -> str:
    """Delete a character. Unless `sure`, say how to confirm instead."""
    account_of(staff, target)
    if not sure:
        raise Refusal(
            f"That would delete the character {target.name} for good. To go ahead, type 'destroy/force {target.name}'."
        )
    with transaction():
        audit.record(staff, "delete", target.name)
    accounts.delete(target.id)
    return f"{target.name} is deleted."


@transaction()
def announce(staff: Player, text: Sentence) -> None:
    audit.record(staff, "announce", "everyone", text)
    publish(Announced(staff, text))
