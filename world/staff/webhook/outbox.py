"""What waits to be posted, and the ticker's job that posts it, in order and one at a time.

A row is deleted only once Discord has answered, so a crash may post one twice and loses none.
"""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal

from game.clock import DAY, MINUTE, roughly
from game.redaction import REMOVED
from world.boards import boards
from world.calendar import calendar
from world.core import clock, paging, settings
from world.core.transactions import log, transaction
from world.ledger import facts
from world.models import WebhookPost
from world.staff.webhook import discord

_MOST_WAITING = 200
_GAP = 2
"""Seconds between posts, whatever Discord's headers would allow."""
_FIRST_WAIT = 5
_LONGEST_WAIT = 30 * MINUTE
_STALE = DAY
WITHHELD = (
    "Nothing is posted to Discord while the game is private. "
    "If only its players can read that channel, staff can type 'tune webhook.private = on'."
)


@dataclass
class _Sender:
    url: str = field(default="", repr=False)
    site: str = ""
    attempt: tuple[int, Future[discord.Outcome]] | None = None
    not_before: float = 0
    failures: int = 0


_sender = _Sender()


def aim(url: str, site: str) -> None:
    """Post to a webhook from now on, with links to the web site at `site`. With no URL, post nothing."""
    global _sender
    _sender = _Sender(url, site)


def is_withheld() -> bool:
    """Whether there is a webhook that gets nothing, since the game is private and its channel may not be."""
    rates = settings.rates()
    return bool(_sender.url) and rates[settings.PRIVATE] and not rates[settings.PRIVATE_WEBHOOK]


def add(
    kind: Literal["fact", "event", "news", "announcement"], source: int | None = None, text: str = ""
) -> None:
    if _sender.url and not is_withheld():
        WebhookPost.objects.create(kind=kind, source=source, text=text, made=clock.wall())
        paging.keep_latest(WebhookPost.objects.all(), _MOST_WAITING)


def send_due() -> None:
    """Record how the last post fared, if that is known, and start the next once Discord allows it."""
    if _sender.attempt and _sender.attempt[1].done():
        _record(_sender.attempt[0], _sender.attempt[1].result())
        _sender.attempt = None
    if _sender.attempt or not _sender.url or clock.elapsed() < _sender.not_before:
        return
    if row := WebhookPost.objects.order_by("id").first():
        if row.made > clock.wall() - _STALE and not is_withheld() and (message := _word(row)):
            _sender.attempt = row.pk, discord.start(_sender.url, message)
        else:
            with transaction():
                row.delete()


def _word(row: WebhookPost) -> str:
    """The message for a row, or nothing if what it is about has gone."""
    site, key = _sender.site, row.source or 0
    if row.kind == "fact" and (fact := facts.TEXT.readable().filter(pk=key).first()) and fact.stands:
        heading = f"**Fact {key}**, from {discord.plain(fact.author_name)}:"
        return discord.content(heading, fact.text, f"{site}/facts/{key}/")
    if row.kind == "event" and (
        event := calendar.EVENT.readable().filter(pk=key, is_called_off=False).first()
    ):
        heading = f"**Event {key}**, <t:{int(event.starts)}:F>, hosted by {discord.plain(event.host_name)}:"
        return discord.content(heading, event.title, f"{site}/events/")
    if row.kind == "news" and (post := boards.TEXT.readable().filter(pk=key).exclude(body=REMOVED).first()):
        return discord.content(f"**{discord.plain(post.subject)}**:", post.body)
    return discord.content("**Announcement** from", row.text) if row.text else ""


@transaction()
def _record(key: int, outcome: discord.Outcome) -> None:
    wait = max(_GAP, outcome.wait)
    if outcome.result == "failed":
        wait = max(wait, min(_FIRST_WAIT * 2 ** min(_sender.failures, 20), _LONGEST_WAIT))
        log.warning("A post to the webhook will be tried again in %s: %s.", roughly(wait), outcome.detail)
    elif outcome.result == "gone":
        log.warning(
            "The webhook answered %s, so nothing more is posted. Check SAYSO_WEBHOOK_URL.", outcome.detail
        )
        WebhookPost.objects.all().delete()
        _sender.url = ""  # Discord blocks an address that keeps calling a dead webhook
    elif outcome.result == "refused":
        log.warning("A post to the webhook was refused, and is dropped: %s.", outcome.detail)
    if outcome.result in ("sent", "refused"):
        WebhookPost.objects.filter(pk=key).delete()
    _sender.failures = _sender.failures + 1 if outcome.result == "failed" else 0
    _sender.not_before = clock.elapsed() + wait
