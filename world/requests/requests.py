"""Requests and reports to staff, with their replies."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from game.conflict import Person, Player
from game.refusal import Refusal
from game.screen import in_pane, notice
from game.text import Prose, Sentence, excerpt
from world.characters import quota
from world.characters.texts import EVERYTHING, TextKind
from world.core import audit, clock, paging
from world.core.storage import unless_unable_to_save
from world.core.transactions import transaction
from world.ledger import secrets
from world.models import Request, RequestNote
from world.pages import pages
from world.roleplay import recap
from world.roleplay.scenes import Scene
from world.stage import accounts, notify, sessions

_MOST_OPEN = 20
_MOST_CLOSED = 200
"""Of one account's closed requests that staff never wrote on. Those that they did write on are all kept."""
_MOST_NOTES = 200
"""On one request, for each of: its author's replies, staff's replies, and private notes."""
_ATTACHED = 1_000_000
"""Characters that a report's lines share. A line longer than its share is cut, but never below `_QUOTED`."""
_QUOTED = 2000


def _readers(who: Player) -> Q:
    """A player reads their own requests. Staff read all but reports about themselves, and the owner reads those too."""
    account = who.account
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


def unread(who: Player) -> int:
    mine = Request.objects.filter(account=who.account, news_for_author=True).count()
    return mine + (visible(who).filter(news_for_staff=True).count() if accounts.is_staff(who) else 0)


@transaction()
def submit(
    who: Player, subject: Sentence, text: Prose, attachment: str = "", about: int | None = None
) -> Request:
    """File a request. `about` is the account that a report concerns."""
    if Request.objects.filter(account=who.account, is_open=True).count() >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} requests open. Add to one with 'request/reply', or close some.")
    unanswered = Request.objects.filter(account=who.account, is_open=False).exclude(notes__is_by_staff=True)
    dropped = list(paging.all_but_latest(unanswered, _MOST_CLOSED).values_list("pk", flat=True))
    Request.objects.filter(pk__in=dropped).delete()
    TEXT.admit(who, subject, text, attachment, past_limit=bool(attachment) and quota.take_last_report(who))
    request = Request.objects.create(
        character=who.id,
        account=who.account,
        author_name=who.name,
        subject=subject,
        attachment=attachment,
        about=about if about != who.account else None,
    )
    _note(request, who, text)
    _tell(_staff_for(request), f"{who.name} has sent request {request.pk}: {request.subject}")
    for each in dropped:
        said = f"Request {each}, which you closed before staff wrote on it, is deleted to make room."
        notify.tell([who.id], notice(said))
    return request


def submit_report(who: Player, scene: Scene, subject: Player | None, text: Prose) -> Request:
    """File a report, attaching what the reporter lately saw in the scene, and the pages and secrets of the one reported."""
    lines = [f"In {scene.name}:"]
    for each in recap.for_report(who, scene, subject):
        by = f"{clock.stamp(each.said)} {each.kind} {each.author_name}"
        lines.append(f"{by}: {each.original or each.text}")
        if each.original:
            lines.append(f"{by}, later: {'(taken back)' if each.is_withdrawn else each.text}")
    if subject:
        lines += (f"Page to {each.addressed}: {each.text}" for each in pages.from_account(who, subject))
        lines += (f"Secret {each.pk}: {each.text}" for each in secrets.told_by(who, subject))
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


def is_handler(who: Player, request: Request) -> bool:
    """Whether someone reads a request as staff, and not as its author."""
    return accounts.is_staff(who) and request.account != who.account


def notes_for(who: Person, request: Request) -> QuerySet[RequestNote]:
    return NOTE.readable(who).filter(request=request).order_by("id")


@transaction()
def add_private_note(who: Player, request: Request, text: Prose) -> None:
    if not is_handler(who, request):
        raise Refusal(f"Request {request.pk} is your own. Add to it with 'request/reply'.")
    if request.notes.filter(is_private=True).count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} has {_MOST_NOTES} private notes, which is the most.")
    _note(request, who, text, is_private=True)
    assignee = sessions.presence(request.assignee or 0)
    if assignee and assignee.person.id != who.id and is_handler(assignee.person, request):
        notify.tell([assignee.person.id], notice(f"{who.name} has added a note to request {request.pk}."))


@transaction()
def assign(who: Person, request: Request, assignee: Player | None) -> None:
    """Put a request in the hands of one of the staff, or of nobody."""
    if assignee and not (accounts.is_staff(assignee) and visible(assignee).filter(pk=request.pk).exists()):
        raise Refusal(f"{assignee.name} cannot read request {request.pk}. Name one of the staff who can.")
    request.assignee, request.assignee_name = (assignee.id, assignee.name) if assignee else (None, "")
    request.save(update_fields=["assignee", "assignee_name"])
    audit.record(who, "assign", f"request {request.pk}", f"to {request.assignee_name or 'nobody'}")
    if assignee and assignee.id != who.id:
        said = f"{who.name} has given you request {request.pk}: {request.subject}"
        notify.tell_or_keep(assignee.id, notice(said), sender=who)


@transaction()
def add_reply(who: Player, request: Request, text: Prose, *, close: bool = False) -> str:
    """Add to a request, and close it or not. A reply to a closed request opens it again. Returns what happened."""
    if close and not request.is_open:
        raise Refusal(f"Request {request.pk} is closed already. A reply would open it again.")
    by_author = request.account == who.account
    own_side = request.notes.filter(is_private=False, is_by_staff=not by_author)
    if not close and own_side.count() >= _MOST_NOTES:
        raise Refusal(f"Request {request.pk} is full. Close it, and send a new one.")
    NOTE.admit(who, text, past_limit=close)
    _note(request, who, text)
    if close:
        verb = "closed"
    elif not request.is_open:
        verb = "reopened"
    else:
        verb = "added to" if by_author else "answered"
    request.is_open = not close
    request.news_for_staff, request.news_for_author = by_author and not close, not by_author
    request.save()
    said = f"{who.name} has {verb} request {request.pk}."
    others = _staff_for(request) if by_author else [request.character]
    _tell(set(others) - {who.id}, f"{said} Type 'request {request.pk}' to read it.")
    return said


def _staff_for(request: Request) -> list[int]:
    """The staff who are online and may read a request."""
    online = filter(None, map(sessions.presence, sessions.staff_ids()))
    return [each.person.id for each in online if TEXT.can_read(request, each.person)]


def _tell(characters: Iterable[int], text: str) -> None:
    notify.tell(characters, in_pane("requests", notice(text)))


@unless_unable_to_save()
@transaction()
def mark_read(who: Player, request: Request) -> None:
    request.news_for_author &= request.account != who.account
    request.news_for_staff &= not accounts.is_staff(who)
    request.save()
