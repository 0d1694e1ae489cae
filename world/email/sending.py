"""The ticker's job that empties the outbox, one email at a time.

A row is deleted only once the server has taken its email, so a crash may send one twice and loses none.
"""

from concurrent.futures import Future
from dataclasses import dataclass

from django.core.mail import EmailMessage

from game.clock import MINUTE, roughly
from game.conflict import Player
from world.characters import lookup
from world.core import clock, ticker
from world.core.events import publish
from world.core.transactions import log, transaction
from world.email import messages, setup, smtp, tokens, wants
from world.email.events import EmailRefused
from world.models import Ban, EmailConfirmation, EmailWant, OutgoingEmail

_FIRST_WAIT = 5
_LONGEST_WAIT = 30 * MINUTE
_MOST_DEFERRALS = 250
"""About five days of them, which is as long as mail servers try."""


@dataclass(frozen=True)
class _Attempt:
    row: OutgoingEmail
    who: Player
    gathered: list[int]
    outcome: Future[smtp.Outcome]


_attempt: _Attempt | None = None


def send_due() -> None:
    """Record how the last email fared, if that is known, and then start the next that is due."""
    global _attempt
    if _attempt and _attempt.outcome.done():
        _record(_attempt, _attempt.outcome.result())
        _attempt = None
    if _attempt is None and setup.is_on():
        ticker.handle_each(OutgoingEmail.objects.filter(due__lte=clock.wall()).order_by("due", "id"), _start)


def _start(key: int) -> None:
    global _attempt
    if _attempt:
        return
    row = OutgoingEmail.objects.get(pk=key)
    characters = sorted(lookup.characters_of(row.account), key=lambda each: each.id != row.character)
    gathered = list(EmailWant.objects.filter(account=row.account).order_by("id"))
    if characters and (email := _word(row, characters[0], gathered)):
        _attempt = _Attempt(row, characters[0], [each.pk for each in gathered], smtp.start(email))
    else:
        _discard(row)


def _word(row: OutgoingEmail, who: Player, gathered: list[EmailWant]) -> EmailMessage | None:
    """The email for a row, or None if it should no longer be sent."""
    if Ban.objects.filter(pk=row.account).exists():
        return None
    if row.kind == "wanted":
        is_news = gathered and wants.is_away(row.account)
        return messages.wanted(row.account, row.address, gathered) if is_news else None
    if row.kind == "confirm":
        waiting = EmailConfirmation.objects.filter(pk=row.account).first()
        return messages.confirmation(who, waiting) if waiting else None
    if row.kind == "reset":
        return messages.reset(who, row.address)
    return messages.farewell(who, row.address, is_replaced=row.kind == "replaced")


@transaction()
def _discard(row: OutgoingEmail) -> None:
    row.delete()
    if row.kind == "wanted":
        wants.drop(row.account)
    elif row.kind == "confirm":
        EmailConfirmation.objects.filter(pk=row.account).delete()


@transaction()
def _record(attempt: _Attempt, outcome: smtp.Outcome) -> None:
    if (row := OutgoingEmail.objects.filter(pk=attempt.row.pk).first()) is None:
        return  # it was cancelled on its way
    if outcome.result == "sent":
        _finish(row, attempt)
    elif outcome.result == "refused" or row.deferrals >= _MOST_DEFERRALS:
        log.warning("Email %s (%s) was refused, and is dropped: %s.", row.pk, row.kind, outcome.detail)
        if row.kind in ("wanted", "confirm", "reset"):
            publish(EmailRefused(attempt.who))
        if row.kind == "confirm":
            _discard(row)
        else:
            _finish(row, attempt)
    else:
        _put_off(row, outcome)


def _finish(row: OutgoingEmail, attempt: _Attempt) -> None:
    row.delete()
    if row.kind == "wanted":
        wants.mark_told(row.account, attempt.gathered)
    elif row.kind == "confirm":
        EmailConfirmation.objects.filter(pk=row.account).update(expires=clock.wall() + tokens.LIFETIME)


def _put_off(row: OutgoingEmail, outcome: smtp.Outcome) -> None:
    wait = min(_FIRST_WAIT * 2 ** min(row.tries, 20), _LONGEST_WAIT)
    row.due = clock.wall() + wait
    row.tries += 1
    row.deferrals += outcome.result == "deferred"
    row.save()
    log.warning(
        "Email %s (%s) will be tried again in %s: %s.", row.pk, row.kind, roughly(wait), outcome.detail
    )
