"""The cap on the words that one account can store in a day.

It listens for each kind of stored text, so a refusal undoes the write. The counts are kept in memory, which costs a
pose no query; a restart begins them afresh.
"""

from dataclasses import dataclass

from game.clock import DAY, roughly
from game.refusal import Restricted
from world.comms import chat_events
from world.comms import events as comms_events
from world.core import clock, settings
from world.core.app import App
from world.core.transactions import Cached, on_commit
from world.models import Profile, Utterance
from world.roleplay import events as scene_events
from world.stage import accounts

_ROW = 200
"""What anything stored counts as beyond its text, in characters."""
_INDEXED = 5
"""A narration counts this many times over, since as a fact it is also indexed word by word."""


@dataclass
class _Day:
    ends: float
    spent: int = 0
    has_reported: bool = False
    """Whether they have made the one report that is allowed past the limit."""


_days: Cached[dict[int, _Day]] = Cached(dict)


def register(app: App) -> None:
    app.listener(scene_events.LineAdded, _count_line, in_transaction=True)
    app.listener(scene_events.LineCorrected, _count_correction, in_transaction=True)
    app.listener(chat_events.PageSent, _count_page, in_transaction=True)
    app.listener(chat_events.ChannelSpoken, _count_channel_line, in_transaction=True)
    app.listener(comms_events.LetterDelivered, _count_letter, in_transaction=True)
    app.listener(comms_events.PostMade, _count_post, in_transaction=True)
    app.listener(comms_events.EventPlanned, _count_event, in_transaction=True)
    app.listener(comms_events.RequestFiled, _count_request, in_transaction=True)
    app.listener(comms_events.RequestAnswered, _count_reply, in_transaction=True)


def _today(account: int) -> _Day:
    """An account's day, which starts with the first thing that it stores."""
    day, now = _days().get(account), clock.wall()
    if day is None or day.ends <= now:
        day = _days()[account] = _Day(now + DAY)
    return day


def _is_over(account: int) -> bool:
    most = settings.rates()[settings.DAILY]
    return bool(most) and _today(account).spent >= most and accounts.role(account) != "staff"


def _spend(account: int | None, text: str, times: int = 1, *, is_refusable: bool = True) -> None:
    """Count a text once it is saved, or refuse it if the account has reached its limit."""
    if account is None or not settings.rates()[settings.DAILY]:
        return
    day = _today(account)
    if is_refusable and _is_over(account):
        raise Restricted(
            "You have written the most that one account can in a day, so that was not sent. The limit lifts in "
            f"{roughly(max(1, day.ends - clock.wall()))}. You can still play out a conflict, veto"
            f"{' and block' if day.has_reported else ', block and report'}."
        )

    def count() -> None:
        day.spent += _ROW + times * len(text)

    on_commit(count)


def _spend_on(line: Utterance) -> None:
    _spend(line.account, line.text, _INDEXED if line.kind == "narrate" else 1)


def _count_line(event: scene_events.LineAdded) -> None:
    if event.line.kind != "fix":  # it is counted as a correction
        _spend_on(event.line)


def _count_correction(event: scene_events.LineCorrected) -> None:
    if not event.line.is_withdrawn:
        _spend_on(event.line)


def _count_page(event: chat_events.PageSent) -> None:
    _spend(event.who.account, event.page.text, 1 + len(event.recipients))


def _count_channel_line(event: chat_events.ChannelSpoken) -> None:
    _spend(event.who.account, event.line.text)


def _count_letter(event: comms_events.LetterDelivered) -> None:
    account = Profile.objects.filter(pk=event.letter.sender).values_list("account", flat=True).first()
    _spend(account, event.letter.body)


def _count_post(event: comms_events.PostMade) -> None:
    _spend(event.who.account, event.post.body)


def _count_event(event: comms_events.EventPlanned) -> None:
    _spend(event.who.account, event.event.description)


def _count_request(event: comms_events.RequestFiled) -> None:
    """Someone who is over the limit can still make one report."""
    account, attachment = event.request.account, event.request.attachment
    is_let_through = bool(attachment) and _is_over(account) and not _today(account).has_reported
    _spend(account, event.text + attachment, is_refusable=not is_let_through)
    if is_let_through:
        on_commit(lambda: setattr(_today(account), "has_reported", True))


def _count_reply(event: comms_events.RequestAnswered) -> None:
    _spend(event.who.account, event.text, is_refusable=event.verb != "closed")
