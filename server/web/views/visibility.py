"""What the site leaves out: unapproved characters, and conflicts that staff have withheld."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from world.characters import standing
from world.core import settings
from world.models import Application, Ban, ConflictRow, Portrait, Profile, Subject


def _applicants() -> QuerySet[Application]:
    return Application.objects.all() if settings.rates()[settings.APPROVAL] else Application.objects.none()


def profiles() -> QuerySet[Profile]:
    return Profile.objects.exclude(pk__in=_applicants().values("pk"))


def portraits() -> QuerySet[Portrait]:
    return Portrait.objects.filter(profile__in=profiles().exclude(account__in=Ban.objects.values("pk")))


def subjects(found: QuerySet[Subject]) -> QuerySet[Subject]:
    return found.exclude(kind=Subject.Kind.CHARACTER, source__in=_applicants().values("pk"))


def shows(subject: Subject) -> bool:
    return subject.kind != Subject.Kind.CHARACTER or subject.source not in standing.unapproved()


def conflict(key: int) -> ConflictRow:
    """A closed conflict. A real one that is withheld is still found, since others may want to check its dice."""
    row = get_object_or_404(ConflictRow, pk=key, is_open=False)
    players = row.seats.values_list("character", flat=True)
    if row.sparring and (row.is_withheld or not standing.unapproved().isdisjoint(players)):
        raise Http404
    return row
