"""Requests, as screens."""

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from world.comms.events import RequestAnswered
from world.core import clock, paging
from world.models import Request
from world.requests import requests

_PAGE = 40


def request_list(who: Person, *, closed: bool = False, mine: bool = False, number: int = 1) -> list[Block]:
    found = requests.visible(who).filter(assignee=who.id) if mine else requests.visible(who)
    if not closed:
        found = found.filter(is_open=True) | found.filter(account=who.account or 0, news_for_author=True)
    command = f"request/{'all' if closed else 'mine' if mine else 'list'}"
    shown, more = paging.one_page(found.order_by("-id").defer("attachment"), number, command, _PAGE)
    rows = [(str(each.pk), _state(each, who), each.author_name, each.subject) for each in shown]
    if not rows:
        return [
            notice("No requests are open."),
            Hint("request <subject> = <text>", "Ask staff for something."),
        ]
    return [
        title("Requests"),
        Grid(("Request", "State", "From", "Subject"), rows),
        Hint("request <number>", "Read one."),
        *more,
    ]


def _state(shown: Request, who: Person) -> str:
    new = shown.news_for_author if shown.account == who.account else shown.news_for_staff
    state = "closed" if not shown.is_open else f"with {shown.assignee_name}" if shown.assignee else "open"
    return state + (", new" if new else "")


def request(who: Person, shown: Request, number: int = 1) -> list[Block]:
    notes, more = paging.one_page(requests.notes_for(who, shown), number, f"request/read {shown.pk} =")
    blocks: list[Block] = [title(f"Request {shown.pk}, {_state(shown, who)}: {shown.subject}")]
    blocks += (
        Line(
            each.text,
            label=f"{each.author_name}, {clock.stamp(each.written)}{', for staff' * each.is_private}",
        )
        for each in notes
    )
    blocks += more
    if requests.is_handler(who, shown):
        blocks.append(
            Hint(f"request/note {shown.pk} = <text>", f"Add a note that {shown.author_name} cannot read.")
        )
    if shown.attachment and number == 1:
        blocks += [heading("Attached"), *(Line(each, "item") for each in shown.attachment.split("\n"))]
    return [
        *blocks,
        Hint(f"request/reply {shown.pk} = <text>", "Answer."),
        Hint(f"request/close {shown.pk}", "Close it."),
    ]


def request_filed(filed: Request) -> Line:
    attached = " The recent scene is attached." if filed.attachment else ""
    return notice(f"Request {filed.pk} is with staff. You will be told when they answer.{attached}")


def request_answered(event: RequestAnswered) -> Line:
    return notice(f"{event.who.name} has {event.verb} request {event.request.pk}.")
