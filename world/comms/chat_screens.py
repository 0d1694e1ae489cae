"""Channels and pages, as screens and as structured state."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.conflict import Person
from game.gmcp import Message
from game.screen import Block, Grid, Hint, Line, faint, heading, notice, title
from game.text import count, fold, listed
from world.channels import channels
from world.characters import status
from world.core import clock, paging
from world.models import Channel, ChannelLine, PageCopy
from world.pages import pages
from world.stage import sessions

_STATES = {"on": "on", "off": "off", "invited": "invited"}


class ChannelText(Message, frozen=True):
    """A line for a client's chat pane."""

    topic = "Comm.Channel.Text"

    channel: str
    talker: str
    text: str

    @classmethod
    def of(cls, channel: str, talker: str, line: Line) -> "ChannelText":
        return cls(channel, talker, f"[{line.label}] " + line.text.replace("\n", "\n| "))


def channel_line(line: ChannelLine) -> Line:
    return Line(line.text, "aside", line.channel.name)


def page_line(page: PageCopy) -> Line:
    return Line(page.text, "aside", f"Page to {page.addressed}")


def by_day(lines: Iterable[tuple[float, Line]]) -> list[Block]:
    """Recalled lines, each with its time, under the date of each day."""
    blocks: list[Block] = []
    shown = ""
    for moment, line in lines:
        day, time, zone = clock.stamp(moment).split(maxsplit=2)
        blocks += [faint(f"{day}, in {zone}")] if day != shown else []
        blocks.append(replace(line, label=f"{time} {line.label}"))
        shown = day
    return blocks


def channel_list(who: Person, number: int = 1) -> list[Block]:
    found = sorted(channels.memberships(who), key=lambda each: not each.is_joined)
    places, more = paging.one_page(found, number, "channels")
    rows = [
        (
            each.channel.name,
            each.alias,
            _STATES.get(each.state, ""),
            ("By invitation. " if each.channel.access == "invitation" else "") + each.channel.purpose,
        )
        for each in places
    ]
    return [
        title("Channels"),
        Grid(("Channel", "Alias", "You", "For"), rows),
        *more,
        Hint("<alias> <text>", "Talk on one that you are on."),
        *([Hint("channel/join <name>", "Join one.")] if not found[-1].is_joined else []),
        Hint("channel/create <name>", "Make your own."),
    ]


def joined(member: channels.Membership) -> list[Block]:
    return [
        notice(f"You are on {member.channel.name}."),
        Hint(f"{member.alias} <text>", "Talk there. Alone, it shows what has been said."),
    ]


def channel_recall(who: Person, channel: Channel, number: int = 1, size: int = paging.PAGE) -> list[Block]:
    found = channels.recent(who, channel).select_related("channel")
    lines, more = paging.one_page(found, number, f"channel/recall {channel.name} =", size)
    if not lines:
        return [notice(f"{channel.name} has been quiet.")]
    shown = by_day((each.said, channel_line(each)) for each in reversed(lines))
    return [title(f"Lately on {channel.name}"), *shown, *(more if size == paging.PAGE else ())]


def channel_listeners(who: Person, channel: Channel) -> list[Block]:
    if channel.access == "invitation":
        channels.check_joined(who, channel)
    names = sorted((each.name for each in channels.listeners(channel)), key=fold)
    return [notice(f"Listening to {channel.name}: {listed(names) or 'nobody'}.")]


def absences(recipients: Sequence[Person]) -> list[Block]:
    """Tells the sender of a page who may not answer soon."""
    away = [each.name for each in recipients if not sessions.is_online(each.id)]
    blocks: list[Block] = [faint(f"It will wait for {listed(away)} to connect.")] if away else []
    for each in recipients:
        if (text := status.away_text(each.id)) is not None:
            blocks.append(Line(text or "No message.", label=f"{each.name} is afk"))
    return blocks


def page_recall(who: Person, other: Person | None, number: int) -> list[Block]:
    command = f"page/recall {other.name} =" if other else "page/recall"
    found, more = paging.one_page(pages.kept(who, other), number, command)
    if not found:
        return [notice(f"You have no pages{f' with {other.name}' if other else ''} to recall.")]
    return [title("Recent pages"), *by_day((each.sent, page_line(each)) for each in reversed(found)), *more]


def waiting_pages(shown: Sequence[PageCopy], left: int) -> list[Block]:
    if not shown:
        return []
    more = [Hint("page/new", f"Read {count(left, 'more page')}.")] if left else []
    return [heading("Pages that waited"), *by_day((each.sent, page_line(each)) for each in shown), *more]
