"""The approval queue. With `game.approval` on, a player's new character has an application until staff approve them."""

from django.db.models import F, Q, QuerySet

from game.conflict import Person, Player
from game.refusal import Refusal
from game.text import Prose, excerpt
from world.characters import restrictions
from world.characters.texts import EVERYTHING, TextKind
from world.core import audit, clock, paging, settings
from world.core.events import publish
from world.core.transactions import transaction
from world.models import Application, ApplicationComment, ConflictRow
from world.staff.events import ApplicationAnswered, ApplicationSubmitted, Approved
from world.stage import accounts

_MOST_COMMENTS = 20
_MOST_UNANSWERED = 5


def is_on() -> bool:
    return settings.rates()[settings.APPROVAL]


def queue() -> QuerySet[Application]:
    """Those who have applied, longest waiting first, and then the other unapproved characters, newest first."""
    found = Application.objects.all() if is_on() else Application.objects.none()
    return found.select_related("profile").order_by(F("submitted").asc(nulls_last=True), "-made", "-pk")


def awaiting_staff() -> int:
    return queue().exclude(submitted=None).count()


def find(who: Person) -> Application | None:
    return queue().filter(pk=who.id).first()


def get(who: Person) -> Application:
    if (application := find(who)) is None:
        off = "" if is_on() else " This game asks for no approval."
        raise Refusal(f"{who.name} is approved already.{off}")
    return application


def comments(application: Application) -> list[ApplicationComment]:
    return list(application.comments.order_by("id"))


def begin(who: Player) -> None:
    """Give a new character an application, unless they need none."""
    if is_on() and accounts.role(who.account) == "player":
        Application.objects.create(profile_id=who.id, made=clock.wall())
        restrictions.applicants.changed()


def _add_comment(application: Application, author: Player, text: Prose) -> None:
    TEXT.admit(author, text)
    application.comments.create(author_name=author.name, text=text, written=clock.wall())
    paging.keep_latest(application.comments.filter(author_name=author.name), _MOST_COMMENTS)


@transaction()
def submit(who: Player, text: Prose) -> None:
    """Ask for approval, or add to an application. It keeps its place in the queue."""
    application = get(who)
    latest = [each.author_name for each in comments(application)[-_MOST_UNANSWERED:]]
    if latest.count(who.name) == _MOST_UNANSWERED:
        raise Refusal(f"You have added {_MOST_UNANSWERED} comments in a row. Wait for staff to answer.")
    _add_comment(application, who, text)
    application.submitted = application.submitted or clock.wall()
    application.save(update_fields=["submitted"])
    publish(ApplicationSubmitted(who))


def ask_for(asker: Player, who: Player, text: Prose) -> None:
    """Open an application for a character whom someone would take from the roster."""
    application = Application.objects.create(profile_id=who.id, made=clock.wall(), submitted=clock.wall())
    restrictions.applicants.changed()
    _add_comment(application, asker, text)
    publish(ApplicationSubmitted(who))


@transaction()
def comment(staff: Player, applicant: Player, text: Prose, *, hand_back: bool = False) -> None:
    """Write to an applicant. With `hand_back`, staff wait for them to apply again."""
    application = get(applicant)
    _add_comment(application, staff, text)
    if hand_back:
        application.submitted = None
        application.save(update_fields=["submitted"])
    audit.record(staff, "return" if hand_back else "comment", applicant.name, excerpt(text, 200))
    publish(ApplicationAnswered(staff, applicant, text, hand_back))


@transaction()
def approve(staff: Player, who: Player, text: str = "") -> None:
    """Approve a character, whether or not they have applied."""
    get(who).delete()
    restrictions.applicants.changed()
    audit.record(staff, "approve", who.name, excerpt(text, 200))
    publish(Approved(staff, who, text))


def approve_everyone() -> list[int]:
    """Empty the queue, as when `game.approval` changes. Returns the characters who were in it."""
    waiting = sorted(restrictions.applicants())
    Application.objects.all().delete()
    restrictions.applicants.changed()
    return waiting


def forget(character: int) -> None:
    """Clear up after a deleted character. If they were never approved, their sparring stays off the web site."""
    if character in restrictions.unapproved():
        ConflictRow.objects.filter(seats__character=character).update(is_withheld=True)
    restrictions.applicants.changed()


TEXT = TextKind(
    "comment on an application",
    ApplicationComment,
    ("text",),
    owner=lambda owner: Q(application__in=owner.characters),
    readers=lambda who: EVERYTHING if accounts.is_staff(who) else Q(application=who.id),
    muted="allowed",
    purge="keep",
)
