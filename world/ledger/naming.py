"""Which subjects a text names, and which a fact is about."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import batched

from django.db.models import Q
from django.db.models.expressions import RawSQL

from game.record.subjects import Reading
from world.models import Fact, Subject, SubjectName
from world.stage import atlas

_HEADS_IN_A_QUERY = 5000


def subjects_in(text: str) -> list[Subject]:
    """The subjects whose name or alias is in a text, in any of its forms."""
    return subjects_in_each([text])[0]


def subjects_in_each(texts: Iterable[str]) -> list[list[Subject]]:
    """`subjects_in` for several texts, which share the queries."""
    readings = [Reading(each) for each in texts]
    names = names_by_head({head for each in readings for head in each.heads})
    return [list(dict.fromkeys(name.subject for name in each.uses(names))) for each in readings]


def names_in(text: str) -> list[SubjectName]:
    """The names and aliases that a text uses."""
    reading = Reading(text)
    return reading.uses(names_by_head(reading.heads))


def names_by_head(wanted: Iterable[str]) -> dict[str, list[SubjectName]]:
    """The names and aliases that have one of these heads, oldest first."""
    names = defaultdict(list)
    for heads in batched(wanted, _HEADS_IN_A_QUERY):
        # Django would prepare each of thousands of values, which takes longer than the query.
        listed = RawSQL(", ".join(["%s"] * len(heads)), heads)
        for name in SubjectName.objects.filter(head__in=listed).select_related("subject").order_by("id"):
            names[name.head].append(name)
    return names


def subjects_of(fact: Fact) -> list[Subject]:
    """The subjects that a fact is linked to, by name, without any that are hidden."""
    return [each for each in Subject.objects.filter(mentions__fact=fact).order_by("name") if is_shown(each)]


def is_shown(subject: Subject) -> bool:
    """Whether anyone may know of a subject. An NPC or a room off the map is hidden until it is used in public."""
    return not subject.is_hidden or (subject.kind == Subject.Kind.ROOM and subject.source in atlas.public())


def shown() -> Q:
    """Selects the subjects for which `is_shown` holds."""
    return Q(is_hidden=False) | Q(kind=Subject.Kind.ROOM, source__in=atlas.public_ids())
