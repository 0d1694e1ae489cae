"""Recalled and waiting pages, and conversations."""

from collections.abc import Sequence

from game.conflict import Player
from game.screen import Block, Hint, faint, heading, notice, title
from game.text import count, excerpt, listed
from world.characters import fields
from world.core import paging
from world.core.actions import Chat, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.core.chat import by_day
from world.models import PageCopy, Profile
from world.pages import pages
from world.pages.actions import SendPage, page_line

_PAGE = 40
_MOST_IN_ONE = 25


def recall(who: Player, other: Player | None, number: int) -> list[Block]:
    command = f"page/recall {other.name} =" if other else "page/recall"
    found, more = paging.one_page(pages.kept(who, other), number, command)
    if not found:
        return [notice(f"You have no pages{f' with {other.name}' if other else ''} to recall.")]
    return [title("Recent pages"), *by_day((each.sent, page_line(each)) for each in reversed(found)), *more]


def waiting(shown: Sequence[PageCopy], left: int) -> list[Block]:
    if not shown:
        return []
    more = [Hint("page/new", f"Read {count(left, 'more page')}.")] if left else []
    return [heading("Pages that waited"), *by_day((each.sent, page_line(each)) for each in shown), *more]


def chat(others: Sequence[int], last_received: int) -> Chat:
    return f"page {','.join(map(str, others))}", last_received


def _chat_with(who: Player, others: Sequence[int]) -> Chat:
    received = pages.conversation(who, others).exclude(sender=who.id)
    return chat(others, received.values_list("pk", flat=True).first() or 0)


class PageList(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        latest, more = paging.one_page(pages.latest_of_each_conversation(who), self.page, "", _PAGE)
        found = {pages.others_on(each): each for each in latest}
        profiles = Profile.objects.filter(pk__in={key for each in found for key in each})
        names = dict(profiles.values_list("pk", "name"))
        items = [
            Item(
                listed(names.get(each, "someone who has left") for each in others),
                excerpt(last.text, 100),
                view=Conversation(others),
                chat=_chat_with(who, others),
            )
            for others, last in found.items()
        ]
        parts: list[Part] = [
            Listing(items) if items else faint("Pages are private messages. You have none."),
            *next_page(more, "Older", PageList(self.page + 1)),
            Offer("Send", SendPage(), [fields.TO, fields.TEXT], folded_as="Page someone"),
        ]
        return Layout("Pages", parts)


class Conversation(View, frozen=True):
    others: Sequence[Id]
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        others = tuple(sorted(self.others[:_MOST_IN_ONE]))
        shown, more = paging.one_page(pages.conversation(who, others), self.page, "", _PAGE)
        parts: list[Part] = [
            *next_page(more, "Earlier", Conversation(others, self.page + 1)),
            *by_day((each.sent, page_line(each)) for each in reversed(shown)),
            Offer("Send", SendPage(others=others), [fields.REPLY]),
        ]
        name = listed(each.name for each in pages.people(others)) if shown else "Pages"
        return Layout(name or "Pages", parts, Offer("Pages", PageList()), _chat_with(who, others))
