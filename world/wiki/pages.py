"""A subject's page: its revisions, its picture, and who may change them."""

import hashlib
import re
from functools import reduce

from django.db.models import Exists, OuterRef, Q

from game import markdown
from game.conflict import Player
from game.refusal import Refusal
from game.text import clean
from world.characters import restrictions
from world.characters.portraits import Picture
from world.characters.texts import Owner, TextKind
from world.core import audit, clock, paging
from world.core.transactions import transaction
from world.models import Revision, Subject, SubjectPicture
from world.stage import accounts
from world.subjects import editing

CAP = 10_000
_MOST_EACH = 20
"""Revisions of one page that are kept from one account, so that nobody's edits can push out another's."""
_MOST_KEPT = 200


class EditConflict(Refusal):
    """Someone else has changed the page since its editor read it."""


def current(subject: Subject) -> Revision | None:
    return subject.revisions.order_by("id").last()


def version(subject: Subject) -> int:
    """The id of a page's latest revision, or 0. An editor sends back the one that they started from."""
    return latest.pk if (latest := current(subject)) else 0


def why_not(who: Player, subject: Subject) -> str:
    """Why someone cannot change a page; empty if they can."""
    if not editing.SUBJECT.can_read(subject):
        return f"{subject.name} is not public yet, and so has no page."
    if accounts.is_staff(who):
        return ""
    if subject.is_protected:
        return f"Staff have protected the page of {subject.name}. Suggest a change with 'request'."
    if subject.kind == Subject.Kind.CHARACTER and subject.source and subject.account != who.account:
        return f"The page of {subject.name} is their player's to write."
    return ""


def _check(who: Player, subject: Subject) -> None:
    restrictions.check_approved(who, "write in the wiki")
    restrictions.check_unmuted(who.account)
    if reason := why_not(who, subject):
        raise Refusal(reason)


@transaction()
def write(who: Player, subject: Subject, typed: str, started_from: int) -> None:
    """Replace a page's text, unless another account has changed it since the revision that this `started_from`."""
    _check(who, subject)
    markdown.check_size(text := clean(typed).strip("\n").rstrip(), CAP, "That description")
    latest = current(subject)
    if text == (latest.text if latest else ""):
        return
    if subject.revisions.filter(pk__gt=started_from).exclude(account=who.account).exists():
        assert latest
        raise EditConflict(
            f"{latest.author_name} has changed the page of {subject.name} since you read it, so yours is not saved. "
            "Read theirs, add what you want to keep of it, and send yours again."
        )
    TEXT.admit(who, text)
    _add(who, subject, text, who.account)


@transaction()
def revert(who: Player, subject: Subject, number: int) -> None:
    """Go back to an earlier revision, as a new one."""
    _check(who, subject)
    if (old := subject.revisions.filter(pk=number).first()) is None:
        raise Refusal(f"{subject.name} has no revision {number}. See 'subject/history #{subject.pk}'.")
    TEXT.admit(who, old.text)
    _add(who, subject, old.text, old.written_by, old)


def _add(who: Player, subject: Subject, text: str, written_by: int, restores: Revision | None = None) -> None:
    subject.revisions.create(
        text=text,
        author_name=who.name,
        account=who.account,
        written_by=written_by,
        restores=restores,
        made=clock.wall(),
    )
    paging.keep_latest(subject.revisions.filter(account=who.account), _MOST_EACH)
    paging.keep_latest(subject.revisions.all(), _MOST_KEPT)


@transaction()
def set_picture(who: Player, subject: Subject, picture: Picture | None) -> None:
    """Add a picture, or remove it. One that another account added is only for staff, or the page's owner, to change."""
    _check(who, subject)
    is_owner = accounts.is_staff(who) or (subject.is_person and subject.account == who.account)
    if not is_owner and SubjectPicture.objects.filter(pk=subject.pk).exclude(account=who.account).exists():
        raise Refusal("Another player added that picture. Ask them to remove it, or 'report' it.")
    SubjectPicture.objects.filter(pk=subject.pk).delete()
    if picture:
        PICTURE.admit(who, picture.decode("latin-1"))
        digest = hashlib.sha256(picture).hexdigest()[:16]
        SubjectPicture.objects.create(subject=subject, image=picture, digest=digest, account=who.account)


@transaction()
def protect(staff: Player, subject: Subject, *, is_on: bool) -> None:
    if not accounts.is_staff(staff):
        raise Refusal("That is for staff. Ask them with 'request <subject> = <text>'.")
    Subject.objects.filter(pk=subject.pk).update(is_protected=is_on)
    audit.record(staff, "protect" if is_on else "unprotect", f"subject {subject.name}")


@transaction()
def erase(staff: Player, subject: Subject, number: int) -> None:
    """Delete a revision from a page's history, with any that went back to it."""
    if not accounts.is_staff(staff):
        raise Refusal("That is for staff. Ask them with 'report'.")
    if (found := subject.revisions.filter(pk=number).first()) is None:
        raise Refusal(f"{subject.name} has no revision {number}. See 'subject/history #{subject.pk}'.")
    subject.revisions.filter(text=found.text).delete()
    audit.record(
        staff, "erase revision", f"subject {subject.name}", f"revision {number}, by {found.author_name}"
    )


def _is_public() -> Q:
    return Q(Exists(editing.SUBJECT.readable().filter(pk=OuterRef("subject"))))


def _sentences(text: str) -> set[str]:
    return {each.strip() for each in re.split(r"(?<=[.!?。])\s+|\n", text) if re.search(r"\w", each)}


def _purge(revision: Revision, owner: Owner) -> None:
    """Delete a revision, and take the sentences that it added out of those that others made from it."""
    others = Revision.objects.filter(subject=revision.subject_id).order_by("id")
    before = others.filter(pk__lt=revision.pk).values_list("text", flat=True).last() or ""
    added = sorted((each for each in _sentences(revision.text) if each not in before), key=len, reverse=True)
    for later in others.filter(pk__gt=revision.pk):
        if (text := reduce(lambda left, each: left.replace(each, ""), added, later.text)) != later.text:
            others.filter(pk=later.pk).update(text=text.strip())
    revision.delete()


TEXT = TextKind(
    "revision",
    Revision,
    ("text",),
    bylines=("author_name",),
    owner=lambda owner: Q(account=owner.account) | Q(written_by=owner.account),
    public=_is_public,
    blocked="shown",
    purge=_purge,
)
PICTURE = TextKind("subject's picture", SubjectPicture, ("image",), public=_is_public, blocked="shown")
