"""Requests and reports to staff, with their replies."""

from django.db.models import QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from game.text import TITLE_CAP, identifier, sentence, squeeze
from world.comms import chat
from world.core import clock
from world.core.transactions import saving
from world.models import Request, RequestNote
from world.roleplay import recap, speech
from world.stage import accounts, notify, rooms, sessions

_MOST_OPEN = 20
_MOST_NOTES = 200
_SHOWN = 40


def _visible(who: Person) -> QuerySet[Request]:
    """Staff see all but reports about themselves. The owner has nobody above them, and sees those too."""
    account = who.account or 0
    if not accounts.is_staff(who):
        return Request.objects.filter(account=account)
    return Request.objects.all() if accounts.is_owner(account) else Request.objects.exclude(about=account)


def _handlers(request: Request) -> list[int]:
    """The staff who are online and may read it."""
    online = filter(None, map(sessions.presence, sessions.staff_ids()))
    return [each.person.id for each in online if _visible(each.person).filter(pk=request.pk).exists()]


def _find(who: Person, typed: str) -> Request:
    if (request := _visible(who).filter(pk=identifier(typed, "request")).first()) is None:
        raise Refusal("You have no request with that number. Type 'request' to see yours.")
    return request


def unread(who: Person) -> int:
    mine = Request.objects.filter(account=who.account or 0, news_for_author=True).count()
    return mine + (_visible(who).filter(news_for_staff=True).count() if accounts.is_staff(who) else 0)


@saving()
def file(who: Person, subject: str, typed: str, attachment: str = "", about: int | None = None) -> str:
    if Request.objects.filter(account=who.account or 0, is_open=True).count() >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} requests open. Add to one with 'request/reply', or close some.")
    request = Request.objects.create(
        character=who.id,
        account=who.account or 0,
        author_name=who.name,
        subject=sentence(subject, "The subject", TITLE_CAP),
        attachment=attachment,
        about=about if about != who.account else None,
    )
    _note(request, who, speech.words(typed, "request A new room = Could we have a pier?"))
    notify.tell(_handlers(request), notice(f"{who.name} has sent request {request.pk}: {request.subject}"))
    return f"Request {request.pk} is with staff. You will be told when they answer."


def report(who: Person, subject: Person | None, typed: str) -> str:
    """What the reporter lately saw in this room goes with it, and so do pages from the one reported."""
    lines = [f"In {rooms.room_of(who.id).name}:"]
    lines += (
        f"{clock.stamp(each.said)} {each.kind} {each.author_name}: {each.text}"
        for each in recap.recent(who, asides=True)
    )
    lines += (f"{each.label}: {each.text}" for each in (chat.pages_of(who, subject) if subject else ()))
    name, about = (f"Report about {subject.name}", subject.account) if subject else ("Report", None)
    filed = file(who, name, typed, "\n".join(map(squeeze, lines)), about)
    return f"{filed} The recent scene is attached."


def _note(request: Request, who: Person, text: str) -> None:
    RequestNote.objects.create(request=request, author_name=who.name, text=text, written=clock.wall())


@saving()
def answer(who: Person, which: str, typed: str, *, close: bool = False) -> str:
    """A reply to a closed request opens it again."""
    request = _find(who, which)
    if close and not request.is_open:
        raise Refusal(f"Request {request.pk} is closed already. A reply would open it again.")
    if not close and request.notes.count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} is full. Close it, and send a new one.")
    _note(
        request,
        who,
        speech.words(typed or ("Closed." if close else ""), f"request/reply {request.pk} = <text>"),
    )
    by_author = request.account == who.account
    verb = (
        "closed" if close else "reopened" if not request.is_open else "added to" if by_author else "answered"
    )
    request.is_open, request.news_for_staff, request.news_for_author = (
        not close,
        by_author and not close,
        not by_author,
    )
    request.save()
    said = f"{who.name} has {verb} request {request.pk}."
    others = set(_handlers(request) if by_author else [request.character]) - {who.id}
    notify.tell(others, notice(f"{said} Type 'request {request.pk}' to read it."))
    return said


def listing(who: Person, *, closed: bool = False) -> list[Block]:
    found = (
        _visible(who)
        if closed
        else _visible(who).filter(is_open=True)
        | _visible(who).filter(account=who.account or 0, news_for_author=True)
    )
    rows = [
        (str(each.pk), _state(each, who), each.author_name, each.subject)
        for each in found.order_by("-id").defer("attachment")[:_SHOWN]
    ]
    if not rows:
        return [
            notice("No requests are open."),
            Hint("request <subject> = <text>", "Ask staff for something."),
        ]
    return [
        title("Requests"),
        Grid(("Request", "State", "From", "Subject"), rows),
        Hint("request <number>", "Read one."),
    ]


def _state(request: Request, who: Person) -> str:
    new = request.news_for_author if request.account == who.account else request.news_for_staff
    return ("open" if request.is_open else "closed") + (", new" if new else "")


@saving()
def read(who: Person, typed: str) -> list[Block]:
    request = _find(who, typed)
    request.news_for_author &= request.account != who.account
    request.news_for_staff &= not accounts.is_staff(who)
    request.save()
    blocks: list[Block] = [title(f"Request {request.pk}, {_state(request, who)}: {request.subject}")]
    blocks += (
        Line(each.text, label=f"{each.author_name}, {clock.stamp(each.written)}")
        for each in request.notes.order_by("id")
    )
    if request.attachment:
        blocks += [heading("Attached"), *(Line(each, "item") for each in request.attachment.split("\n"))]
    return [
        *blocks,
        Hint(f"request/reply {request.pk} = <text>", "Answer."),
        Hint(f"request/close {request.pk}", "Close it."),
    ]
