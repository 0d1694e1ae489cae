"""The web client's panes for pages and channels, and the unread marks of every pane."""

from collections.abc import Sequence

from msgspec import Struct

from game.conflict import Person
from game.refusal import Refusal
from game.screen import faint
from game.text import excerpt, listed
from server.web.client.boxes import REPLY, TEXT, TO, checked_people, checked_text, or_none
from server.web.client.dispatch import Asker, Id, PageNumber, action, query
from server.web.client.views import Chat, Form, Item, Link, Section, View, command, next_page
from world.boards import boards
from world.channels import channels
from world.characters import lookup
from world.comms import chat_screens
from world.core import paging
from world.mail import mail
from world.models import Channel, Profile
from world.pages import pages
from world.requests import requests

_MOST_MARKED = 200
"""Only so many of the latest conversations can show as unread."""


class _Unread(Struct):
    counts: dict[str, int]
    chats: dict[str, list[Chat]]


@query
def unread(asker: Asker) -> _Unread:
    who = asker.who
    heard = [each.channel for each in channels.memberships(who) if each.state == "on"]
    received = pages.latest_of_each_conversation(who, only_received=True)[:_MOST_MARKED]
    return _Unread(
        {"mail": mail.unread(who), "boards": boards.unread(who).count(), "requests": requests.unread(who)},
        {
            "pages": [_page_chat(pages.others_on(each), each.pk) for each in received],
            "channels": [_channel_chat(who, each) for each in heard],
        },
    )


def _page_chat(others: Sequence[int], last_received: int) -> Chat:
    return f"page {','.join(map(str, others))}", last_received


def _last_received(who: Person, others: Sequence[int]) -> int:
    return pages.conversation(who, others).exclude(sender=who.id).values_list("pk", flat=True).first() or 0


@query
def page_list(asker: Asker, page: PageNumber = 1) -> View:
    who = asker.who
    latest, more = paging.one_page(pages.latest_of_each_conversation(who), page, "", 40)
    found = {pages.others_on(each): each for each in latest}
    names = dict(
        Profile.objects.filter(pk__in={key for each in found for key in each}).values_list("pk", "name")
    )
    items = [
        Item(
            listed(names.get(each, "someone who has left") for each in others),
            excerpt(last.text, 100),
            link=Link("Read", "conversation", {"others": others}),
            chat=_page_chat(others, _last_received(who, others)),
        )
        for others, last in found.items()
    ]
    form = Form("page_by_name", "Send", [TO, TEXT], title="Page someone")
    return View(
        "Pages",
        [
            Section(
                blocks=or_none(items, "Pages are private messages. You have none."),
                items=items,
                links=next_page(more, "Older", "page_list", page),
                forms=[form],
            )
        ],
    )


@query
def conversation(asker: Asker, others: list[Id], page: PageNumber = 1) -> View:
    who, key = asker.who, tuple(sorted(others[:25]))
    shown, more = paging.one_page(pages.conversation(who, key), page, "", 40)
    lines = chat_screens.by_day((each.sent, chat_screens.page_line(each)) for each in reversed(shown))
    sections = [
        Section(links=next_page(more, "Earlier", "conversation", page, others=key)),
        Section(blocks=lines, forms=[Form("page_again", "Send", [REPLY], {"others": key})]),
    ]
    names = Profile.objects.filter(pk__in=key if shown else ()).values_list("name", flat=True)
    chat = _page_chat(key, _last_received(who, key))
    return View(listed(names) or "Pages", sections, Link("Pages", "page_list"), chat)


@action
def page_by_name(asker: Asker, to: str, text: str) -> None:
    pages.send(asker.who, checked_people(asker.who, to), checked_text(text))


@action
def page_again(asker: Asker, others: list[Id], text: str) -> None:
    pages.send(
        asker.who, list(map(lookup.person, Profile.objects.filter(pk__in=others[:20]))), checked_text(text)
    )


def _channel_chat(who: Person, channel: Channel) -> Chat:
    others = channels.lines_for(who, channel).exclude(author=who.id)
    return f"channel {channel.pk}", others.values_list("pk", flat=True).first() or 0


def _channel(who: Person, number: int) -> Channel:
    if (
        found := next((each.channel for each in channels.memberships(who) if each.channel.pk == number), None)
    ) is None:
        raise Refusal("That channel is gone, or closed to you.")
    return found


@query
def channel_list(asker: Asker) -> View:
    who, items = asker.who, []
    for place in sorted(channels.memberships(who), key=lambda each: not each.is_joined):
        found, item = place.channel, Item(place.channel.name, place.channel.purpose)
        if place.state == "on":
            item.link, item.chat = Link("Read", "channel", {"number": found.pk}), _channel_chat(who, found)
        else:
            item.buttons = [command("Listen" if place.is_joined else "Join", f"channel/join {found.name}")]
        items.append(item)
    return View("Channels", [Section(items=items)])


@query
def channel(asker: Asker, number: Id, page: PageNumber = 1) -> View:
    who, found = asker.who, _channel(asker.who, number)
    shown, more = paging.one_page(channels.recent(who, found).select_related("channel"), page, "", 40)
    lines = chat_screens.by_day((each.said, chat_screens.channel_line(each)) for each in reversed(shown))
    sections = [
        Section(
            links=next_page(more, "Earlier", "channel", page, number=number),
            buttons=[command("Leave", f"channel/leave {found.name}", tab="channels")],
        ),
        Section(
            blocks=lines or [faint("It has been quiet.")],
            forms=[Form("chat", "Send", [TEXT], {"number": number})],
        ),
    ]
    return View(found.name, sections, Link("Channels", "channel_list"), _channel_chat(who, found))


@action
def chat(asker: Asker, number: Id, text: str) -> None:
    channels.speak(asker.who, _channel(asker.who, number), checked_text(text))
