"""Requests and reports to staff, with their replies."""

from django.db.models import Q, QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.text import Prose, Sentence, excerpt
from world.characters import quota
from world.characters.texts import EVERYTHING, TextKind
from world.comms.events import RequestAnswered, RequestAssigned, RequestFiled, RequestNoted
from world.core import audit, clock, paging
from world.core.events import publish
from world.core.storage import unless_unable_to_save
from world.core.transactions import transaction
from world.models import Request, RequestNote
from world.pages import pages
from world.roleplay import recap
from world.roleplay.scenes import Scene
from world.stage import accounts

_MOST_OPEN = 20
_MOST_CLOSED = 200
"""Of one account's closed requests that staff never wrote on. Those that they did write on are all kept."""
_MOST_NOTES = 200
"""On one request, for each of: its author's replies, staff's replies, and private notes."""
_ATTACHED = 1_000_000
"""Characters that a report's lines share. A line longer than its share is cut, but never below `_QUOTED`."""
_QUOTED = 2000


def _readers(who: Person) -> Q:
    """A player reads their own requests. Staff read all but reports about themselves, and the owner reads those too."""
    account = who.account or 0
    if not accounts.is_staff(who):
        return Q(account=account)
    return EVERYTHING if accounts.is_owner(account) else ~Q(about=account)


TEXT = TextKind(
    "request", Request, ("subject", "attachment"), readers=_readers, muted="allowed", purge="keep"
)
NOTE = TextKind(
    "note on a request",
    RequestNote,
    ("text",),
    owner=lambda owner: Q(request__account=owner.account),
    readers=lambda who: (
        Q(request__in=visible(who)) & (Q(is_private=False) | ~Q(request__account=who.account))
    ),
    muted="allowed",
    purge="keep",
)


def visible(who: Person) -> QuerySet[Request]:
    return TEXT.readable(who)


def get(who: Person, number: int) -> Request:
    if (request := visible(who).filter(pk=number).first()) is None:
        raise Refusal("You have no request with that number. Type 'request' to see yours.")
    return request


def unread(who: Person) -> int:
    mine = Request.objects.filter(account=who.account or 0, news_for_author=True).count()
    return mine + (visible(who).filter(news_for_staff=True).count() if accounts.is_staff(who) else 0)


@transaction()
def submit(
    who: Person, subject: Sentence, text: Prose, attachment: str = "", about: int | None = None
) -> Request:
    """File a request. `about` is the account that a report concerns."""
    if Request.objects.filter(account=who.account or 0, is_open=True).count() >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} requests open. Add to one with 'request/reply', or close some.")
    unanswered = Request.objects.filter(account=who.account or 0, is_open=False).exclude(
        notes__is_by_staff=True
    )
    dropped = list(paging.all_but_latest(unanswered, _MOST_CLOSED).values_list("pk", flat=True))
    Request.objects.filter(pk__in=dropped).delete()
    TEXT.admit(who, subject, text, attachment, past_limit=bool(attachment) and quota.take_last_report(who))
    request = Request.objects.create(
        character=who.id,
        account=who.account or 0,
        author_name=who.name,
        subject=subject,
        attachment=attachment,
        about=about if about != who.account else None,
    )
    _note(request, who, text)
    publish(RequestFiled(who, request, text, tuple(dropped)))
    return request


def submit_report(who: Person, scene: Scene, subject: Person | None, text: Prose) -> Request:
    """File a report, attaching what the reporter lately saw in the scene, and pages from the one reported."""
    lines = [f"In {scene.name}:"]
    for each in recap.for_report(who, scene, subject):
        by = f"{clock.stamp(each.said)} {each.kind} {each.author_name}"
        lines.append(f"{by}: {each.original or each.text}")
        if each.original:
            lines.append(f"{by}, later: {'(taken back)' if each.is_withdrawn else each.text}")
    lines += (
        f"Page to {each.addressed}: {each.text}"
        for each in (pages.from_account(who, subject) if subject else ())
    )
    name, about = (f"Report about {subject.name}", subject.account) if subject else ("Report", None)
    share = max(_QUOTED, _ATTACHED // len(lines))
    return submit(who, Sentence(name), text, "\n".join(excerpt(each, share) for each in lines), about)


def _note(request: Request, who: Person, text: str, *, is_private: bool = False) -> None:
    request.notes.create(
        author_name=who.name,
        text=text,
        written=clock.wall(),
        is_private=is_private,
        is_by_staff=request.account != who.account,
    )


def is_handler(who: Person, request: Request) -> bool:
    """Whether someone reads a request as staff, and not as its author."""
    return accounts.is_staff(who) and request.account != who.account


def notes_for(who: Person, request: Request) -> QuerySet[RequestNote]:
    return NOTE.readable(who).filter(request=request).order_by("id")


@transaction()
def add_private_note(who: Person, request: Request, text: Prose) -> None:
    if not is_handler(who, request):
        raise Refusal(f"Request {request.pk} is your own. Add to it with 'request/reply'.")
    if request.notes.filter(is_private=True).count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} has {_MOST_NOTES} private notes, which is the most.")
    _note(request, who, text, is_private=True)
    publish(RequestNoted(who, request))


@transaction()
def assign(who: Person, request: Request, assignee: Person | None) -> None:
    """Put a request in the hands of one of the staff, or of nobody."""
    if assignee and not (accounts.is_staff(assignee) and visible(assignee).filter(pk=request.pk).exists()):
        raise Refusal(f"{assignee.name} cannot read request {request.pk}. Name one of the staff who can.")
    request.assignee, request.assignee_name = (assignee.id, assignee.name) if assignee else (None, "")
    request.save(update_fields=["assignee", "assignee_name"])
    audit.record(who, "assign", f"request {request.pk}", f"to {request.assignee_name or 'nobody'}")
    publish(RequestAssigned(who, request))


@transaction()
def add_reply(who: Person, request: Request, text: Prose, *, close: bool = False) -> RequestAnswered:
    """Add to a request, and close it or not. A reply to a closed request opens it again."""
    if close and not request.is_open:
        raise Refusal(f"Request {request.pk} is closed already. A reply would open it again.")
    by_author = request.account == who.account
    own_side = request.notes.filter(is_private=False, is_by_staff=not by_author)
    if not close and own_side.count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} is full. Close it, and send a new one.")
    NOTE.admit(who, text, past_limit=close)
    _note(request, who, text)
    verb = (
        "closed" if close else "reopened" if not request.is_open else "added to" if by_author else "answered"
    )
    request.is_open, request.news_for_staff, request.news_for_author = (
        not close,
        by_author and not close,
        not by_author,
    )
    request.save()
    publish(answered := RequestAnswered(who, request, verb, text))
    return answered


@unless_unable_to_save()
@transaction()
def mark_read(who: Person, request: Request) -> None:
    request.news_for_author &= request.account != who.account
    request.news_for_staff &= not accounts.is_staff(who)
    request.save()
