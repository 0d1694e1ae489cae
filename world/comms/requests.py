"""Requests and reports to staff, with their replies."""

from django.db.models import QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.text import Prose, Sentence, squeeze
from world.comms import pages
from world.comms.events import RequestAnswered, RequestFiled
from world.core import clock
from world.core.events import publish
from world.core.transactions import saving
from world.models import Request, RequestNote
from world.roleplay import recap
from world.roleplay.scenes import Scene
from world.stage import accounts

_MOST_OPEN = 20
_MOST_NOTES = 200


def visible(who: Person) -> QuerySet[Request]:
    """The requests that someone may read.

    A player reads their own. Staff read all but reports about themselves, and the owner reads those too.
    """
    account = who.account or 0
    if not accounts.is_staff(who):
        return Request.objects.filter(account=account)
    return Request.objects.all() if accounts.is_owner(account) else Request.objects.exclude(about=account)


def get(who: Person, number: int) -> Request:
    if (request := visible(who).filter(pk=number).first()) is None:
        raise Refusal("You have no request with that number. Type 'request' to see yours.")
    return request


def unread(who: Person) -> int:
    mine = Request.objects.filter(account=who.account or 0, news_for_author=True).count()
    return mine + (visible(who).filter(news_for_staff=True).count() if accounts.is_staff(who) else 0)


@saving()
def submit(
    who: Person, subject: Sentence, text: Prose, attachment: str = "", about: int | None = None
) -> Request:
    """File a request. `about` is the account that a report concerns."""
    if Request.objects.filter(account=who.account or 0, is_open=True).count() >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} requests open. Add to one with 'request/reply', or close some.")
    request = Request.objects.create(
        character=who.id,
        account=who.account or 0,
        author_name=who.name,
        subject=subject,
        attachment=attachment,
        about=about if about != who.account else None,
    )
    _note(request, who, text)
    publish(RequestFiled(who, request))
    return request


def submit_report(who: Person, scene: Scene, subject: Person | None, text: Prose) -> Request:
    """File a report, attaching what the reporter lately saw in the scene, and pages from the one reported."""
    lines = [f"In {scene.name}:"]
    for each in recap.for_report(who, scene, subject):
        by = f"{clock.stamp(each.said)} {each.kind} {each.author_name}"
        lines.append(f"{by}: {each.original or each.text}")
        if each.original:
            lines.append(f"{by}, later: {'(taken back)' if each.is_withdrawn else each.text}")
    lines += (f"{each.label}: {each.text}" for each in (pages.pages_of(who, subject) if subject else ()))
    name, about = (f"Report about {subject.name}", subject.account) if subject else ("Report", None)
    return submit(who, Sentence(name), text, "\n".join(map(squeeze, lines)), about)


def _note(request: Request, who: Person, text: str) -> None:
    RequestNote.objects.create(request=request, author_name=who.name, text=text, written=clock.wall())


@saving()
def add_reply(who: Person, request: Request, text: Prose, *, close: bool = False) -> RequestAnswered:
    """Add to a request, and close it or not. A reply to a closed request opens it again."""
    if close and not request.is_open:
        raise Refusal(f"Request {request.pk} is closed already. A reply would open it again.")
    if not close and request.notes.count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} is full. Close it, and send a new one.")
    _note(request, who, text)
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
    publish(answered := RequestAnswered(who, request, verb))
    return answered


@saving()
def mark_read(who: Person, request: Request) -> None:
    request.news_for_author &= request.account != who.account
    request.news_for_staff &= not accounts.is_staff(who)
    request.save()
