"""Gathering the reasons for which an absent player is wanted into one email."""

from collections.abc import Collection
from typing import Literal

from game.clock import DAY
from world.characters import lookup
from world.core import clock
from world.core.settings import EMAIL_DELAY, rates
from world.core.transactions import transaction
from world.email import queue, setup
from world.models import Ban, EmailAccount, EmailWant, Profile
from world.stage import sessions

type Reason = Literal["move", "invited", "named", "event"]

REASONS: tuple[Reason, ...] = ("move", "invited", "named", "event")
_MOST_GATHERED = 20
_QUIET = DAY
_IDLE = 5


def is_away(account: int) -> bool:
    """Whether none of an account's characters is connected."""
    return not any(sessions.is_online(each.id) for each in lookup.characters_of(account))


def _may_be_away(characters: list[int]) -> bool:
    """Whether some characters have no connection but idle browsers, since a phone's socket outlasts its page.

    An email is sent only if those have gone by the time that it is due.
    """
    is_idle = all(each.idle > _IDLE for each in filter(None, map(sessions.presence, characters)))
    return is_idle and all(map(sessions.is_browser, sessions.connections_of(characters)))


def note(character: int, why: Reason, scene: int | None) -> None:
    """Add a line to a player's next email, if they are away and have asked for such news."""
    if not setup.is_on() or not _may_be_away([character]):
        return
    owner = Profile.objects.filter(pk=character).values("account")
    row = EmailAccount.objects.filter(pk__in=owner).first()
    if (
        row is None
        or why in row.muted
        or not _may_be_away([each.id for each in lookup.characters_of(row.account)])
    ):
        return
    gathered = list(EmailWant.objects.filter(account=row.account).values_list("character", "why", "scene"))
    if (character, why, scene) in gathered or len(gathered) >= _MOST_GATHERED:
        return
    if not Ban.objects.filter(pk=row.account).exists():
        with transaction():
            EmailWant.objects.create(account=row.account, character=character, why=why, scene=scene)
            _schedule(row, character)


@transaction()
def mark_told(account: int, told: Collection[int]) -> None:
    """Forget the lines that have been emailed, and hold any others until the player is back or a day has passed."""
    gathered = EmailWant.objects.filter(account=account)
    gathered.filter(pk__in=told).delete()
    row = EmailAccount.objects.get(pk=account)
    row.quiet_until = clock.wall() + _QUIET
    row.save()
    if left := gathered.first():
        _schedule(row, left.character)


def mark_back(account: int) -> None:
    """Drop the unsent news of a player who has connected, and end the day's pause in their emails."""
    quiet = EmailAccount.objects.filter(pk=account, quiet_until__gt=0)
    if quiet.exists() or EmailWant.objects.filter(account=account).exists():
        with transaction():
            quiet.update(quiet_until=0)
            drop(account)


def drop(account: int, reasons: Collection[Reason] = REASONS) -> None:
    """Forget what was gathered for these reasons, and the email too if that leaves it empty."""
    gathered = EmailWant.objects.filter(account=account)
    gathered.filter(why__in=reasons).delete()
    if not gathered.exists():
        queue.cancel(account, "wanted")


def _schedule(row: EmailAccount, character: int) -> None:
    due = max(clock.wall() + rates()[EMAIL_DELAY], row.quiet_until)
    queue.add("wanted", row.account, character, row.address, due)


def withdraw(character: int, why: Reason, scene: int) -> None:
    """Take one line out of a player's next email, which is not sent if that leaves it empty."""
    EmailWant.objects.filter(
        account__in=Profile.objects.filter(pk=character).values("account"),
        character=character,
        why=why,
        scene=scene,
    ).delete()
