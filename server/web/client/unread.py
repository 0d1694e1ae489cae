"""The unread marks on the web client's tabs."""

from msgspec import Struct

from server.web.client.dispatch import Asker, query
from world.boards import boards
from world.channels import channels
from world.channels import screens as channel_screens
from world.core.actions import Chat
from world.mail import mail
from world.pages import pages
from world.pages import screens as page_screens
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
            "pages": [page_screens.chat(pages.others_on(each), each.pk) for each in received],
            "channels": [channel_screens.chat(who, each) for each in heard],
        },
    )
