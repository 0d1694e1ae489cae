"""What staff are told when the game cannot save or send, or the system's clock is in doubt, and setting the date."""

from django.db.models import F

from game.clock import roughly
from game.conflict import Person, Player
from game.refusal import Refusal
from game.screen import Block, notice
from world.characters import restrictions
from world.core import audit, clock, storage
from world.core.app import App
from world.core.outbox import SenderFailed
from world.core.ticker import SavingChanged
from world.core.transactions import transaction
from world.email import sending as email
from world.models import (
    AddressBan,
    Ban,
    BrowserLogin,
    EmailAccount,
    EmailConfirmation,
    EmailTally,
    Invitation,
    Mute,
    Outgoing,
    Profile,
)
from world.presence import addresses
from world.staff.webhook import sending as webhook
from world.stage import accounts, notify, sessions

_TIMED = (
    (AddressBan, "until"),
    (Ban, "until"),
    (Mute, "until"),
    (Invitation, "until"),
    (BrowserLogin, "made"),
    (EmailAccount, "quiet_until"),
    (EmailConfirmation, "expires"),
    (EmailTally, "at"),
    (Outgoing, "due"),
    (Outgoing, "made"),
)
"""The columns that must move when the game's date is corrected, so that each wait keeps its length."""


def register(app: App) -> None:
    app.listener(SavingChanged, lambda event: _tell_staff(saving_news(event.cause)))
    app.listener(clock.GapChanged, lambda event: _tell_staff(gap_news(event.gap)))
    app.listener(clock.DateSet, _keep_lengths, in_transaction=True)
    app.listener(clock.DateSet, _record_date, in_transaction=True)
    app.listener(SenderFailed, lambda event: _tell_staff(event.advice))


def accept_date(who: Person) -> None:
    """Take the system's clock as right, without waiting."""
    if (gap := clock.gap()) is None:
        raise Refusal("The game and the system's clock agree, so there is nothing to accept.")
    clock.follow_system(gap, was_downtime=gap.may_be_downtime)
    with transaction():
        audit.record(who, "clock", "accept", f"the system's clock, {_difference(gap)}")


def saving_news(cause: str) -> str:
    if not cause:
        return "The game can save again."
    return (
        f"The game cannot save: {cause}. Changes are refused and deadlines are paused. "
        "Whoever runs the host must put that right, and the game then carries on by itself."
    )


def gap_news(gap: clock.Gap | None) -> str:
    if gap is None:
        return "The system's clock agrees with the game's again."
    doubt = "Either the game was down for that long, or that clock is wrong. " if gap.may_be_downtime else ""
    effect = "count the time as passed" if gap.may_be_downtime else "take its date"
    return (
        f"The system's clock is {_difference(gap)}. {doubt}The game is keeping its own time, and play goes on. "
        f"If the system's clock is wrong, correct it. If it is right, staff can type 'clock/accept' to {effect}. "
        f"Otherwise the game takes its date in {roughly(gap.wait)}."
    )


def date_news(event: clock.DateSet) -> str:
    effect = "That time counts as passed." if event.was_downtime else "Game time has not moved."
    return (
        f"The game has taken its date from the system's clock, which was {_difference(event.gap)}. {effect}"
    )


def _difference(gap: clock.Gap) -> str:
    return f"{roughly(abs(gap.seconds))} {'ahead of' if gap.seconds > 0 else 'behind'} the game's"


def _tell_staff(news: str) -> None:
    notify.tell(sessions.staff_ids(), notice(news))


def at_login(who: Player) -> list[Block]:
    """What is wrong just now, for staff."""
    news = [each.advice for each in (email.sender, webhook.sender) if each.advice]
    if cause := storage.why_not_saving():
        news.append(saving_news(cause))
    if gap := clock.gap():
        news.append(gap_news(gap))
    return [notice(each) for each in news] if news and accounts.is_staff(who) else []


def _keep_lengths(event: clock.DateSet) -> None:
    if not event.was_downtime:
        for model, field in _TIMED:
            model._default_manager.exclude(**{field: 0}).update(**{field: F(field) + event.gap.seconds})
        addresses.bans.changed()
        restrictions.mutes.changed()


def _record_date(event: clock.DateSet) -> None:
    if event.gap.is_worth_telling:
        audit.record("The game", "clock", "date", date_news(event))
        for character in Profile.objects.filter(account__in=accounts.staff()).values_list("pk", flat=True):
            notify.tell_or_keep(character, notice(date_news(event)))
