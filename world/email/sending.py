"""The outbox's sender of email: which words a row gets, and what follows once it has gone."""

from functools import partial

from django.core.mail import EmailMessage

from game.conflict import Player
from world.characters import lookup
from world.core import clock
from world.core.events import publish
from world.core.outbox import Delivery, Sender
from world.core.outcome import Outcome
from world.email import messages, queue, setup, smtp, tokens, wants
from world.email.events import EmailRefused
from world.models import Ban, EmailAccount, EmailConfirmation, EmailWant, Outgoing


class _Email(Sender):
    name = queue.SENDER

    def is_on(self) -> bool:
        return setup.is_on()

    def prepare(self, row: Outgoing) -> Delivery | None:
        characters = lookup.characters_of(row.account)
        if not characters or Ban.objects.filter(pk=row.account).exists():
            return None
        who = next((each for each in characters if each.id == row.source), characters[0])
        gathered = list(EmailWant.objects.filter(account=row.account).order_by("id"))
        if email := _compose(row, who, gathered):
            return Delivery(partial(smtp.send, email), partial(_finish, row, who, gathered))
        return None

    def discard(self, row: Outgoing) -> None:
        row.delete()
        if row.kind == "wanted":
            wants.drop(row.account)
        elif row.kind == "confirm":
            EmailConfirmation.objects.filter(pk=row.account).delete()


sender = _Email()


def _compose(row: Outgoing, who: Player, gathered: list[EmailWant]) -> EmailMessage | None:
    if row.kind == "wanted":
        is_news = gathered and wants.is_away(row.account)
        return messages.wanted(row.account, row.address, gathered) if is_news else None
    if row.kind == "confirm":
        waiting = EmailConfirmation.objects.filter(pk=row.account).first()
        return messages.confirmation(who, waiting) if waiting else None
    if row.kind == "story":
        is_wanted = EmailAccount.objects.filter(
            pk=row.account, address=row.address, wants_story=True
        ).exists()
        return messages.story(row.account, row.address, row.source) if is_wanted else None
    if row.kind == "reset":
        return messages.reset(who, row.address)
    return messages.farewell(who, row.address, is_replaced=row.kind == "replaced")


def _finish(row: Outgoing, who: Player, gathered: list[EmailWant], outcome: Outcome) -> None:
    is_sent = outcome.result == "sent"
    if not is_sent and not outcome.advice and row.kind in ("wanted", "confirm", "reset"):
        publish(EmailRefused(who))
    if row.kind == "wanted":
        wants.mark_told(row.account, [each.pk for each in gathered])
    elif row.kind == "confirm":
        confirmation = EmailConfirmation.objects.filter(pk=row.account)
        if is_sent:
            confirmation.update(expires=clock.wall() + tokens.LIFETIME)
        else:
            confirmation.delete()
