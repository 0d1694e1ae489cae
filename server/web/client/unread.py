"""The unread marks on the web client's tabs."""

from typing import Annotated

from msgspec import Meta, Struct

from game.conflict import Player
from server.web.client.dispatch import Asker, query
from world.boards import boards
from world.channels import channels
from world.channels import screens as channel_screens
from world.core import paging
from world.core.actions import Chat, Id
from world.core.transactions import unsynced_transaction
from world.ledger import questions, vetoes
from world.mail import mail
from world.models import ChatMark
from world.pages import pages
from world.pages import screens as page_screens
from world.requests import requests

type _Key = Annotated[str, Meta(pattern=r"^(page|channel) [0-9,]{0,240}$")]

_FEW = 5
_MOST_MARKED = 200
"""Only so many of the latest conversations can show as unread."""


class _Unread(Struct):
    counts: dict[str, int]
    chats: dict[str, list[Chat]]
    marks: dict[str, int]
    """The last line of each conversation that has been read, on any device."""


@query
def unread(asker: Asker) -> _Unread:
    who = asker.who
    heard = [each.channel for each in channels.memberships(who) if each.state == "on"]
    received = pages.latest_of_each_conversation(who, only_received=True)[:_MOST_MARKED]
    return _Unread(
        {
            "mail": mail.unread(who),
            "boards": boards.unread(who).count(),
            "requests": requests.unread(who),
            "home": _awaiting(who),
        },
        {
            "pages": [page_screens.chat(pages.others_on(each), each.pk) for each in received],
            "channels": [channel_screens.chat(who, each) for each in heard],
        },
        dict(ChatMark.objects.filter(profile=who.id).values_list("chat", "read_to")),
    )


def _awaiting(who: Player) -> int:
    """How many vetoes and questions are open to someone."""
    vetoable = [each for each in vetoes.current(who.id)[:_FEW] if not vetoes.why_not(each)]
    return len(vetoable) + len(questions.open_to(who))


@query
def read_chat(asker: Asker, chat: _Key, latest: Id) -> None:
    """Note that a conversation has been on the screen, up to a line."""
    own = ChatMark.objects.filter(profile=asker.who.id)
    if not own.filter(chat=chat, read_to__gte=latest).exists():
        with unsynced_transaction():
            own.filter(chat=chat).delete()
            ChatMark.objects.create(profile_id=asker.who.id, chat=chat, read_to=latest)
            paging.keep_latest(own, 2 * _MOST_MARKED)
