"""An account's address: giving it, confirming it, choosing what it gets, and removing it."""

import re
from collections.abc import Collection
from typing import NewType

import idna
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.db.models import F, QuerySet
from django.utils.crypto import constant_time_compare, get_random_string

from game.clock import roughly
from game.conflict import Player
from game.refusal import Refusal
from world.characters import lookup
from world.core import clock
from world.core.events import publish
from world.core.transactions import transaction
from world.email import limits, queue, setup, tokens, wants
from world.email.events import AddressConfirmed
from world.email.wants import REASONS, Reason
from world.models import Ban, EmailAccount, EmailConfirmation, EmailWant, Profile

Address = NewType("Address", str)
"""What a player typed, once it has been through `parse`."""

_ADDRESS_CAP = 254
_MOST_GUESSES = 5
_GIVE_ONE = "Type 'email <address> = <password>'"
_UNUSUAL = re.compile(r'["\[%!]|=\?')
"""Quoted names, IP addresses, source routes and encoded words, each of which can spell one inbox many ways."""


def parse(typed: str) -> Address:
    """Check an address, and put its domain in ASCII. A refusal does not repeat it, as it may hold a password."""
    local, _, domain = typed.strip().removeprefix("<").removesuffix(">").rpartition("@")
    try:
        # Encoding takes the square of the length, and one that is cut short here is still too long.
        address = f"{local}@{idna.encode(domain[:_ADDRESS_CAP], uts46=True).decode()}"
        EmailValidator(allowlist=[])(address)
    except (ValidationError, UnicodeError):
        address = ""
    if not address or len(address) > _ADDRESS_CAP or not address.isascii() or _UNUSUAL.search(address):
        raise Refusal(
            "That is not an email address that the game can use. "
            "Give one plain address, as in: email ann@example.org = <password>"
        )
    return Address(address)


def confirmed(who: Player) -> EmailAccount | None:
    return EmailAccount.objects.filter(pk=who.account).first()


def unconfirmed(who: Player) -> EmailConfirmation | None:
    return _open_confirmations().filter(pk=who.account).first()


def check_offer(who: Player, address: Address) -> None:
    """Refuse an address to which a confirmation could not be sent now."""
    setup.check_on("Ask staff with 'request <subject> = <text>' if you would like it to.")
    if (row := confirmed(who)) and row.address == address:
        raise Refusal("That is your address already. Type 'email' to see what it gets.")
    if wait := max(
        limits.CONFIRMATIONS_BY_ACCOUNT.wait(who.account),
        limits.CONFIRMATIONS_TO_INBOX.wait(limits.inbox(address)),
    ):
        raise Refusal(
            "Too many confirmations have been asked for today. "
            f"Look for the last in your spam folder, or try again in {roughly(max(wait, 1))}."
        )


@transaction()
def offer(who: Player, address: Address) -> None:
    """Send a confirmation to an address. Any earlier address stays in use until this one is confirmed.

    Check the player's password first: whoever holds the address can reset it.
    """
    check_offer(who, address)
    account = who.account
    limits.CONFIRMATIONS_BY_ACCOUNT.count(account)
    limits.CONFIRMATIONS_TO_INBOX.count(limits.inbox(address))
    EmailConfirmation(account, address, get_random_string(32)).save()
    queue.cancel(account, "confirm")
    queue.add("confirm", account, who.id, address)


def confirm_by_code(who: Player, code: str) -> None:
    if (waiting := unconfirmed(who)) is None:
        raise Refusal(f"No address is waiting to be confirmed. {_GIVE_ONE} to get a code.")
    digits = re.sub(r"[\s.-]", "", code)
    if not re.fullmatch(f"[0-9]{{{tokens.CODE_DIGITS}}}", digits):
        raise Refusal(
            f"The code is the {tokens.CODE_DIGITS} digits in the email. Type 'email/confirm <code>'."
        )
    if waiting.guesses >= _MOST_GUESSES:
        raise Refusal(f"Too many wrong codes. {_GIVE_ONE} to get another, or follow the link in the email.")
    if not constant_time_compare(digits, tokens.code(waiting)):
        with transaction():
            EmailConfirmation.objects.filter(pk=waiting.pk).update(guesses=F("guesses") + 1)
        raise Refusal(f"That is not the code in the newest email. {_GIVE_ONE} if you need another.")
    _confirm(waiting)


def check_confirm_link(token: str) -> EmailConfirmation:
    waiting = tokens.read_confirming(token)
    if (
        waiting is None
        or not _open_confirmations().filter(pk=waiting.pk).exists()
        or Ban.objects.filter(pk=waiting.pk).exists()
    ):
        raise Refusal(
            "This link has been used, has expired or is incomplete. In the game, 'email' shows whether "
            "your address is confirmed, and how to get another link."
        )
    return waiting


def confirm_by_link(token: str) -> None:
    _confirm(check_confirm_link(token))


@transaction()
def choose(who: Player, reasons: Collection[Reason], *, on: bool) -> None:
    """Start or stop email for some reasons, and leave the others as they are."""
    if (row := confirmed(who)) is None:
        step = "Type 'email/confirm <code>'" if unconfirmed(who) else _GIVE_ONE
        raise Refusal(f"You have no confirmed address, so you get no email. {step} first.")
    _choose(row, reasons, on=on)


@transaction()
def choose_story(who: Player, *, on: bool) -> None:
    """Start or stop the weekly story, which nobody gets without asking for it by name."""
    choose(who, (), on=on)
    EmailAccount.objects.filter(pk=who.account).update(wants_story=on)


def check_stop_link(token: str) -> EmailAccount:
    if (row := tokens.read_stopping(token)) is None:
        raise Refusal(
            "This link is incomplete, or is for an address that the game no longer uses. "
            "If emails still come, use the link in the newest, or type 'email/off' in the game."
        )
    return row


@transaction()
def stop_by_link(token: str) -> None:
    """Stop email for every reason. The address can still reset the password."""
    _choose(row := check_stop_link(token), REASONS, on=False)
    EmailAccount.objects.filter(pk=row.pk).update(wants_story=False)


@transaction()
def remove(who: Player) -> None:
    """Forget an account's addresses, and tell the confirmed one so."""
    row = confirmed(who)
    if row is None and unconfirmed(who) is None:
        raise Refusal(f"You have no address to remove. {_GIVE_ONE} to give one.")
    _erase(who.account)
    if row and setup.is_on():
        queue.add("removed", row.account, who.id, row.address)


def forget_character(character: int) -> None:
    """Clear up after a character who is being deleted. The address goes with an account's last one."""
    EmailWant.objects.filter(character=character).delete()
    profile = Profile.objects.filter(pk=character).first()
    if profile and len(lookup.characters_of(profile.account)) == 1:
        _erase(profile.account)
        queue.waiting(profile.account).delete()


def forget_expired() -> None:
    if (expired := EmailConfirmation.objects.filter(expires__lte=clock.wall())).exists():
        expired.delete()


def _open_confirmations() -> QuerySet[EmailConfirmation]:
    return EmailConfirmation.objects.exclude(expires__lte=clock.wall())


@transaction()
def _confirm(waiting: EmailConfirmation) -> None:
    account = waiting.account
    old = EmailAccount.objects.filter(pk=account).first()
    _erase(account)
    EmailAccount.objects.create(account=account, address=waiting.address, muted=old.muted if old else [])
    if old:
        queue.add("replaced", account, lookup.characters_of(account)[0].id, old.address)
    publish(AddressConfirmed(account))


def _choose(row: EmailAccount, reasons: Collection[Reason], *, on: bool) -> None:
    muted = set(row.muted).difference(reasons) if on else set(row.muted).union(reasons)
    row.muted = [each for each in REASONS if each in muted]
    row.save()
    wants.drop(row.account, row.muted)


def _erase(account: int) -> None:
    EmailAccount.objects.filter(pk=account).delete()
    EmailConfirmation.objects.filter(pk=account).delete()
    wants.drop(account)
    queue.cancel(account, "confirm", "reset")
