"""Finding subjects. Nothing here writes."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from game.conflict import Person
from game.record import subjects as rules
from game.refusal import Refusal
from game.text import SENTENCE_CAP, bare, capped, excerpt, identifier, listed
from world.ledger import naming
from world.models import Subject, SubjectName
from world.stage import rooms

_MOST_OFFERED = 8


def for_sources(kind: str, sources: Iterable[int | None]) -> list[Subject]:
    """The subjects of some characters, NPCs or rooms."""
    found = Subject.objects.filter(kind=kind, source__in=list(sources)).select_related("merged_into")
    return [each.merged_into or each for each in found]


def listing(typed: str = "") -> QuerySet[Subject]:
    """Subjects by name: all of them, or those with these letters in a name or an alias."""
    found = Subject.objects.filter(naming.shown(), merged_into=None).order_by("filed", "id")
    if not (wanted := bare(rules.without_article(capped(typed, SENTENCE_CAP, "That search")))):
        return found
    names = SubjectName.objects.filter(Q(folded__contains=wanted) | Q(key=rules.key(typed)))
    return found.filter(pk__in=names.values("subject"))


def aliases(subject: Subject) -> list[str]:
    return sorted(each.text for each in subject.names.all() if each.text != subject.name)


def named(typed: str) -> list[Subject]:
    """The subjects that have this whole name or alias, as it is spelt or else in another form."""
    forms = rules.forms(typed)
    return _having(folded=forms["folded"]) or (_having(key=forms["key"]) if forms["key"] else [])


def find(typed: str, asker: Person, *, whole: bool = False) -> Subject:
    """The subject meant by a name, an alias, a part of either, `me`, `here` or a number.

    `whole` is for what cannot be undone, and takes no part of a name.
    """
    capped(typed, SENTENCE_CAP, "That name")
    wanted, room = bare(rules.without_article(typed)), rooms.find_room_of(asker.id)
    if not wanted:
        raise Refusal("Which subject do you mean? Type 'subjects' to see them.")
    here = for_sources(Subject.Kind.ROOM, [room.id] if room else [])

    def known(subjects: Iterable[Subject]) -> list[Subject]:
        """Without the hidden ones, except the asker's own NPCs and the room that they are in."""
        return [
            each
            for each in subjects
            if naming.is_shown(each) or each in here or each.account == asker.account
        ]

    if wanted in ("me", "here"):
        found = here if wanted == "here" else for_sources(Subject.Kind.CHARACTER, [asker.id])
    elif wanted.startswith("#") or (wanted.isdigit() and not named(typed)):
        numbered = Subject.objects.filter(pk=identifier(typed, "subject"))
        found = known(each.merged_into or each for each in numbered)
    elif not (found := known(named(typed))):
        found = known(_having(folded__startswith=wanted)) or known(_having(folded__contains=f" {wanted}"))
        if whole and len(found) == 1:
            raise Refusal(f"That cannot be undone, so type the whole name: {found[0].name}.")
    if not found:
        raise Refusal(
            f"There is no subject called '{excerpt(typed)}'. Type 'subjects' to see them, "
            "or 'subject/add <name>' to add one."
        )
    if len(found) > 1:
        choices = listed((f"{each.name} (#{each.pk})" for each in found), "or")
        raise Refusal(f"'{excerpt(typed)}' could mean {choices}. Type more of the name, or its number.")
    return found[0]


def _having(**name: str) -> list[Subject]:
    names = SubjectName.objects.filter(**name).select_related("subject")[:_MOST_OFFERED]
    return list(dict.fromkeys(each.subject for each in names))
