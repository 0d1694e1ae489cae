"""One log of everything that staff and builders change."""

from django.db.models import QuerySet

from game.conflict import Person
from game.text import SENTENCE_CAP, capped, fold
from world.core import clock
from world.core.events import Event, publish
from world.models import AuditEntry

_MOST_SEARCHED = 5000


class Recorded(Event, frozen=True):
    entry: AuditEntry


def record(who: Person | str, action: str, subject: str, detail: str = "") -> None:
    name = who if isinstance(who, str) else who.name
    words = fold(f"{name} {action} {subject} {detail}")
    entry = AuditEntry.objects.create(
        at=clock.wall(), who=name, action=action, subject=subject, detail=detail, words=words
    )
    publish(Recorded(entry))


def reword(entry: AuditEntry, detail: str) -> None:
    """Replace an entry's detail, which quoted something that has been erased."""
    entry.detail, entry.words = detail, fold(f"{entry.who} {entry.action} {entry.subject} {detail}")
    entry.save(update_fields=["detail", "words"])


def search(words: str = "", action: str = "") -> QuerySet[AuditEntry]:
    """The entries that hold all these words, newest first."""
    entries = AuditEntry.objects.order_by("-id")
    for word in fold(capped(words, SENTENCE_CAP, "That search")).split()[:10]:
        entries = entries.filter(words__contains=word)
    return entries.filter(action=action) if action else entries


def look_back(words: str, before: int | None, size: int) -> tuple[list[AuditEntry], int | None]:
    """One page of a search, and the next page's `before` or None. It scans `_MOST_SEARCHED` ids, so may be short."""
    before = before or 1 + (search().values_list("pk", flat=True).first() or 0)
    floor = before - _MOST_SEARCHED
    found = list(search(words).filter(pk__gte=floor, pk__lt=before)[: size + 1])
    if len(found) > size:
        return found[:size], found[size - 1].pk
    return found, floor if floor > 1 else None
