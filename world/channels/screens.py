"""The list of channels, and what has been said on each."""

from typing import Annotated

from msgspec import Meta

from game.conflict import Person, Player
from game.screen import Block, Hint, notice, title
from game.text import fold, listed
from world.channels import channels
from world.channels.actions import JoinChannel, LeaveChannel, SpeakOnChannel
from world.characters import fields
from world.core import paging
from world.core.actions import Chat, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.core.chat import by_day
from world.models import Channel


def chat(who: Person, channel: Channel) -> Chat:
    others = channels.lines_for(who, channel).exclude(author=who.id)
    return f"channel {channel.pk}", others.values_list("pk", flat=True).first() or 0


class ChannelList(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        found = sorted(channels.memberships(who), key=lambda each: not each.is_joined)
        members, more = paging.one_page(found, self.page, "channels")
        parts: list[Part] = [
            title("Channels"),
            Listing([_item(who, each) for each in members], ("Channel", "Alias", "You", "For")),
            *next_page(more, "More", ChannelList(self.page + 1)),
            Hint("<alias> <text>", "Talk on one that you are on."),
        ]
        if not found[-1].is_joined:
            parts.append(Hint("channel/join <name>", "Join one."))
        create = Hint("channel/create <name> = <what it is for>", "Make a channel")
        return Layout(
            "Channels",
            [*parts, Offer("Make a channel", create, hint=Hint("channel/create <name>", "Make your own."))],
        )


def _item(who: Person, member: channels.Membership) -> Item:
    channel = member.channel
    purpose = f"By invitation. {channel.purpose}" if channel.access == "invitation" else channel.purpose
    cells = (
        channel.name,
        member.alias,
        member.state if member.state in ("on", "off", "invited") else "",
        purpose,
    )
    if member.state == "on":
        return Item(channel.name, purpose, cells=cells, view=ReadChannel(channel.pk), chat=chat(who, channel))
    join = Offer("Listen" if member.is_joined else "Join", JoinChannel(channel.pk))
    return Item(channel.name, purpose, cells=cells, offers=[join])


class ReadChannel(View, frozen=True):
    number: Id
    page: PageNumber = 1
    size: Annotated[int, Meta(ge=1, le=100)] = paging.PAGE

    def build(self, who: Player) -> Layout:
        channel = channels.get(who, self.number)
        found = channels.recent(who, channel).select_related("channel")
        lines, more = paging.one_page(found, self.page, f"channel/recall {channel.name} =", self.size)
        parts: list[Part] = [notice(f"{channel.name} has been quiet.")]
        if lines:
            parts = [
                title(f"Lately on {channel.name}"),
                *by_day((each.said, channels.shown(each)) for each in reversed(lines)),
            ]
        if self.size == paging.PAGE:
            parts += next_page(more, "Earlier", ReadChannel(self.number, self.page + 1))
        warning = ""
        if channel.access == "invitation":
            warning = "Leave it? You would need an invitation to come back."
        parts += [
            Offer("Leave", LeaveChannel(self.number), confirm=warning, tab="channels"),
            Offer("Send", SpeakOnChannel(self.number), [fields.TEXT]),
        ]
        return Layout(channel.name, parts, Offer("Channels", ChannelList()), chat(who, channel))


def listening(who: Player, channel: Channel) -> list[Block]:
    if channel.access == "invitation":
        channels.check_joined(who, channel)
    names = sorted((each.name for each in channels.listeners(channel)), key=fold)
    return [notice(f"Listening to {channel.name}: {listed(names) or 'nobody'}.")]
