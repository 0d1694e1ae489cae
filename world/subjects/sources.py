"""Keeping a subject for every character, NPC and room, as they are made, renamed and deleted."""

from game.record import subjects as rules
from world.characters import names
from world.core.transactions import transaction
from world.ledger import documents
from world.models import Subject, SubjectName
from world.subjects import linking

_MOST_FORMER_NAMES = 20


def has_history(subject: Subject) -> bool:
    return subject.mentions.exists() or subject.appearances.exists() or subject.revisions.exists()


def give_name(subject: Subject, text: str, *, is_personal: bool = False, account: int | None = None) -> None:
    """Have a subject answer to a name that has been checked, and pick up the older facts that use it."""
    forms = rules.forms(text)
    subject.names.filter(folded=forms["folded"]).delete()
    SubjectName.objects.create(subject=subject, text=text, is_personal=is_personal, account=account, **forms)
    former = subject.names.filter(account=None).exclude(text=subject.name).order_by("-id")
    for each in former[_MOST_FORMER_NAMES:]:
        each.delete()
    if forms["key"]:
        linking.start_sweep(subject, text, with_conflicts=not is_personal)


@transaction()
def note(kind: Subject.Kind, source: int, name: str, account: int | None = None) -> None:
    """Make the subject of a character, an NPC or a room, or follow its change of name."""
    name, is_room = name[: rules.NAME_CAP], kind == Subject.Kind.ROOM
    subject = Subject.objects.filter(kind=kind, source=source).first()
    if subject and subject.name == name:
        return
    left_over = _left_over(name, account, is_room=is_room)
    if subject is None:
        subject = left_over or Subject(is_hidden=kind != Subject.Kind.CHARACTER)
        subject.kind, subject.source, subject.account = kind, source, account
        subject.added_by, subject.added = "", None
    elif left_over and left_over not in (subject, subject.merged_into):
        absorb(subject.merged_into or subject, left_over)
    elif is_room and not has_history(subject):
        subject.names.filter(text=subject.name).delete()
    subject.name = name
    subject.save()
    give_name(subject.merged_into or subject, name, is_personal=not is_room)


def _left_over(name: str, account: int | None, *, is_room: bool) -> Subject | None:
    """The subject that a new name carries on: an account's deleted person, or a place that had no room."""
    for each in names.subject_names_like(name, is_personal=not is_room):
        subject = each.subject
        is_fitting = not subject.is_person if is_room else subject.is_person and subject.account == account
        if is_fitting and subject.source is None:
            return subject
    return None


@transaction()
def forget(kind: Subject.Kind, source: int) -> None:
    """A character, an NPC or a room is being deleted. Its subject stays if the record has anything on it."""
    for subject in Subject.objects.filter(kind=kind, source=source):
        if (
            subject.merged_into_id
            or (has_history(subject) and not subject.is_hidden)
            or subject.merged.exists()
        ):
            subject.source = None
            subject.save()
        else:
            subject.delete()


def absorb(kept: Subject, other: Subject) -> None:
    """Give one subject all that another has. The other's row stays, to say where it went."""
    other.mentions.exclude(fact__in=kept.mentions.values("fact")).update(subject=kept)
    other.appearances.exclude(conflict__in=kept.appearances.values("conflict")).update(subject=kept)
    other.watches.exclude(character__in=kept.watches.values("character")).update(subject=kept)
    other.names.exclude(folded__in=kept.names.values("folded")).update(subject=kept)
    latest = kept.revisions.order_by("id").last()
    other.revisions.update(subject=kept)
    documents.refresh(other)
    documents.refresh(kept)
    if (
        latest and kept.revisions.filter(pk__gt=latest.pk).exists()
    ):  # the kept subject's page stays the current one
        latest.restores_id, latest.pk = latest.pk, None
        latest.save()
    other.sweeps.update(subject=kept)
    other.merged.update(merged_into=kept)
    linking.unlink_all(other)
    other.watches.all().delete()
    other.names.all().delete()
    other.merged_into = kept
    other.save()
