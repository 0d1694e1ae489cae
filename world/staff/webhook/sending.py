"""The outbox's sender of posts to Discord: what is queued, and which words it gets."""

from functools import partial
from typing import Literal

from game.clock import DAY
from game.redaction import REMOVED
from world.boards import boards
from world.calendar import calendar
from world.core import clock, paging, settings
from world.core.outbox import Delivery, Sender
from world.core.outcome import Outcome
from world.ledger import facts
from world.models import Outgoing
from world.staff.webhook import discord
from world.story import chronicle

_MOST_WAITING = 200
_STALE = DAY
_ENTRIES = 8
WITHHELD = (
    "Nothing is posted to Discord while the game is private. "
    "If only its players can read that channel, staff can type 'tune webhook.private = on'."
)


class _Webhook(Sender):
    name = "webhook"
    keeps_order = True
    gap = 2
    url = ""
    """Where to post. With none, nothing is queued."""
    site = ""
    """The address of the game's web site, for links."""

    def is_on(self) -> bool:
        return bool(self.url)

    def prepare(self, row: Outgoing) -> Delivery | None:
        if row.made > clock.wall() - _STALE and not is_withheld() and (message := _compose(row, self.site)):
            return Delivery(partial(discord.post, self.url, message), self._stop_if_gone)
        return None

    def _stop_if_gone(self, outcome: Outcome) -> None:
        if outcome.result == "gone":
            self.rows().delete()
            self.url = ""  # Discord blocks an address that keeps calling a dead webhook


sender = _Webhook()


def is_withheld() -> bool:
    """Whether there is a webhook that gets nothing, since the game is private and its channel may not be."""
    rates = settings.rates()
    return sender.is_on() and rates[settings.PRIVATE] and not rates[settings.PRIVATE_WEBHOOK]


def add(
    kind: Literal["fact", "event", "news", "announcement", "story"], source: int = 0, text: str = ""
) -> None:
    if sender.is_on() and not is_withheld():
        now = clock.wall()
        Outgoing.objects.create(sender=sender.name, kind=kind, source=source, text=text, made=now, due=now)
        paging.keep_latest(sender.rows(), _MOST_WAITING)


def _compose(row: Outgoing, site: str) -> str:
    """The message for a row, or nothing if what it is about has gone."""
    key = row.source
    if row.kind == "fact" and (fact := facts.TEXT.readable().filter(pk=key).first()) and fact.stands:
        heading = f"**Fact {key}**, from {discord.plain(fact.author_name)}:"
        answered = f"\nIn answer to: {fact.answers}" if fact.answers and fact.answers not in fact.text else ""
        return discord.content(heading, fact.text + answered, f"{site}/facts/{key}/")
    if row.kind == "event" and (
        event := calendar.EVENT.readable().filter(pk=key, is_called_off=False).first()
    ):
        heading = f"**Event {key}**, <t:{int(event.starts)}:F>, hosted by {discord.plain(event.host_name)}:"
        return discord.content(heading, event.title, f"{site}/events/")
    if row.kind == "news" and (post := boards.TEXT.readable().filter(pk=key).exclude(body=REMOVED).first()):
        return discord.content(f"**{discord.plain(post.subject)}**:", post.body)
    if row.kind == "story":
        lines = chronicle.as_lines(chronicle.between(*chronicle.span_of(key)), _ENTRIES)
        return (
            discord.listing(f"**{discord.plain(chronicle.name_of(key))}**", lines, f"{site}/story/{key}/")
            if lines
            else ""
        )
    return discord.content("**Announcement** from", row.text) if row.text else ""
