"""The list of requests, and each one with its replies."""

from typing import Literal

from game.conflict import Person, Player
from game.screen import Hint, Line, heading, notice, title
from world.characters import fields
from world.core import clock, paging
from world.core.actions import (
    Field,
    Id,
    Item,
    Layout,
    Listing,
    Offer,
    PageNumber,
    Part,
    View,
    next_page,
)
from world.models import Request
from world.requests import requests
from world.requests.actions import AddPrivateNote, AnswerRequest, AssignRequest, FileRequest

_PAGE = 40


def _is_new(request: Request, who: Person) -> bool:
    return request.news_for_author if request.account == who.account else request.news_for_staff


def _state(request: Request, who: Person) -> str:
    if not request.is_open:
        state = "closed"
    else:
        state = f"with {request.assignee_name}" if request.assignee else "open"
    return f"{state}, new" if _is_new(request, who) else state


class RequestList(View, frozen=True):
    which: Literal["all", "list", "mine"] = "all"
    """Every request, the open ones, or the open ones in the reader's hands."""
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        found = requests.visible(who)
        if self.which == "mine":
            found = found.filter(assignee=who.id)
        if self.which != "all":
            found = found.filter(is_open=True) | found.filter(account=who.account, news_for_author=True)
        found = found.order_by("-id").defer("attachment")
        shown, more = paging.one_page(found, self.page, f"request/{self.which}", _PAGE)
        items = [
            Item(
                each.subject,
                f"From {each.author_name}; {'open' if each.is_open else 'closed'}",
                "new" if _is_new(each, who) else "",
                (str(each.pk), _state(each, who), each.author_name, each.subject),
                ReadRequest(each.pk),
            )
            for each in shown
        ]
        parts: list[Part] = [
            notice("No requests are open."),
            Hint("request <subject> = <text>", "Ask staff for something."),
        ]
        if items:
            parts = [
                title("Requests"),
                Listing(items, ("Request", "State", "From", "Subject")),
                Hint("request <number>", "Read one."),
                *next_page(more, "Older", RequestList(self.which, self.page + 1)),
            ]
        ask = Offer("Send", FileRequest(), [fields.SUBJECT, fields.TEXT], folded_as="Ask staff for something")
        return Layout("Requests", [*parts, ask])


class ReadRequest(View, frozen=True):
    number: Id
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        number = self.number
        requests.mark_read(who, request := requests.get(who, number))
        notes, more = paging.one_page(requests.notes_for(who, request), self.page, f"request/read {number} =")
        parts: list[Part] = [title(f"Request {number}, {_state(request, who)}: {request.subject}")]
        for each in notes:
            label = f"{each.author_name}, {clock.stamp(each.written)}"
            parts.append(Line(each.text, label=f"{label}, for staff" if each.is_private else label))
        parts += next_page(more, "More", ReadRequest(number, self.page + 1))
        if requests.is_handler(who, request):
            unseen = f"note that {request.author_name} cannot read"
            hint = Hint(f"request/note {number} = <text>", f"Add a {unseen}.")
            box = Field("text", f"A {unseen}", is_long=True)
            parts.append(Offer("Add it", AddPrivateNote(number), [box], hint, folded_as="Add a private note"))
            if request.assignee != who.id:
                parts.append(Offer("Take it in hand", AssignRequest(number)))
        if request.attachment and self.page == 1:
            parts += [heading("Attached"), *(Line(each, "item") for each in request.attachment.split("\n"))]
        reply = Hint(f"request/reply {number} = <text>", "Answer.")
        parts.append(Offer("Reply", AnswerRequest(number), [fields.REPLY], reply))
        if request.is_open:
            close = Hint(f"request/close {number}", "Close it.")
            parts.append(Offer("Close it", AnswerRequest(number, closes=True), hint=close))
        return Layout(request.subject, parts, Offer("Requests", RequestList()))
