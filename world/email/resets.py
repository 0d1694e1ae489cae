"""Resetting a forgotten password through an account's confirmed address."""

from game.clock import roughly
from game.conflict import Player
from game.refusal import Refusal
from world.characters import lookup
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.email import limits, queue, setup, tokens
from world.email.events import PasswordReset
from world.models import Ban, EmailAccount, EmailConfirmation
from world.stage import accounts


def check_on() -> None:
    setup.check_on("Ask whoever runs it to reset your password.")


@transaction()
def ask(name: str, client: str) -> None:
    """Email a reset link to a character's player, if they have an address. `client` is the asker's IP address.

    The asker cannot tell whether there is an address: the answer is the same, and every ask writes to the disk.
    A stranger who uses up the account's daily limit locks nobody out, since the links sent also last a day.
    """
    check_on()
    if not name or "@" in name:
        raise Refusal("Give your character's name. The game knows which address to write to.")
    if wait := limits.RESETS_BY_CLIENT.wait(client):
        raise Refusal(
            f"Too many resets have been asked for from where you are. Try again in {roughly(max(wait, 1))}."
        )
    limits.RESETS_BY_CLIENT.count(client)
    found = lookup.named(name)
    row = EmailAccount.objects.filter(pk=found.profile.account).first() if found else None
    if found is None or row is None or Ban.objects.filter(pk=row.account).exists():
        return
    is_queued = queue.waiting(row.account).filter(kind="reset").exists()
    if not is_queued and not limits.RESETS_OF_ACCOUNT.wait(row.account):
        limits.RESETS_OF_ACCOUNT.count(row.account)
        queue.add("reset", row.account, found.profile.character, row.address)


def check_link(token: str) -> Player:
    """Return whose password a link resets, or refuse it."""
    if (who := tokens.read_resetting(token)) is None:
        raise Refusal("This link has been used, has expired or is incomplete. Ask for another.")
    return who


@transaction()
def finish(token: str, hashed: str) -> Player:
    """Set a new password. The link is checked here too, since it may have been used during the hashing."""
    who = check_link(token)
    account = who.account
    accounts.set_password_hash(account, hashed)
    EmailConfirmation.objects.filter(pk=account).delete()
    queue.cancel(account, "confirm", "reset")
    audit.record(who, "password", who.name, "reset by email")
    publish(PasswordReset(who))
    return who
