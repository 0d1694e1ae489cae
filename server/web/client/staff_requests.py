"""The web client's pane for requests to staff."""

from server.web.client.boxes import REPLY, SUBJECT, TEXT, checked_subject, checked_text, or_none
from server.web.client.dispatch import Asker, Id, PageNumber, action, query
from server.web.client.views import Field, Form, Item, Link, Section, View, command, next_page, to_read
from world.core import paging
from world.requests import requests
from world.requests import screens as request_screens


@query
def request_list(asker: Asker, page: PageNumber = 1) -> View:
    who = asker.who
    found, more = paging.one_page(requests.visible(who).order_by("-id").defer("attachment"), page, "")
    items = [
        Item(
            each.subject,
            f"From {each.author_name}; {'open' if each.is_open else 'closed'}",
            "new" if (each.news_for_author if each.account == who.account else each.news_for_staff) else "",
            Link("Read", "request", {"number": each.pk}),
        )
        for each in found
    ]
    section = Section(
        blocks=or_none(items, "A request reaches staff. You have sent none."),
        items=items,
        links=next_page(more, "Older", "request_list", page),
        forms=[Form("file_request", "Send", [SUBJECT, TEXT], title="Ask staff for something")],
    )
    return View("Requests", [section])


@query
def request(asker: Asker, number: Id, page: PageNumber = 1) -> View:
    who, values = asker.who, {"number": number}
    requests.mark_read(who, found := requests.get(who, number))
    forms = [Form("answer_request", "Reply", [REPLY], values)]
    buttons = [command("Close it", f"request/close {number}")] * found.is_open
    if requests.is_handler(who, found):
        note = Field("text", f"A note that {found.author_name} cannot read", is_long=True)
        forms.append(
            Form("answer_request", "Add it", [note], {**values, "is_private": True}, "Add a private note")
        )
        buttons += [command("Take it in hand", f"request/assign {number}")] * (found.assignee != who.id)
    more = paging.one_page(requests.notes_for(who, found), page, "")[1]
    blocks = to_read(request_screens.request(who, found, page))
    section = Section(
        blocks=blocks, links=next_page(more, "More", "request", page, **values), buttons=buttons, forms=forms
    )
    return View(found.subject, [section], Link("Requests", "request_list"))


@action
def file_request(asker: Asker, subject: str, text: str) -> str:
    return request_screens.request_filed(
        requests.submit(asker.who, checked_subject(subject), checked_text(text))
    ).text


@action
def answer_request(asker: Asker, number: Id, text: str, is_private: bool = False) -> None:
    add = requests.add_private_note if is_private else requests.add_reply
    add(asker.who, requests.get(asker.who, number), checked_text(text))
