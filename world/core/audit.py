"""One log of everything that staff and builders change."""

from django.db.models import QuerySet

from game.conflict import Person
from game.screen import Block, Grid, notice, title
from game.text import excerpt, fold
from world.core import clock
from world.models import AuditEntry

_SHOWN = 30


def record(who: Person | str, action: str, subject: str, detail: str = "") -> None:
    name = who if isinstance(who, str) else who.name
    words = fold(f"{name} {action} {subject} {detail}")
    AuditEntry.objects.create(
        at=clock.wall(), who=name, action=action, subject=subject, detail=detail, words=words
    )


def search(words: str = "", action: str = "") -> QuerySet[AuditEntry]:
    """The entries that hold all these words, newest first."""
    entries = AuditEntry.objects.order_by("-id")
    for word in fold(words).split()[:10]:
        entries = entries.filter(words__contains=word)
    return entries.filter(action=action) if action else entries


def listing(entries: QuerySet[AuditEntry]) -> list[Block]:
    rows = [
        (clock.stamp(each.at), each.who, f"{each.action} {each.subject}: {excerpt(each.detail, 200)}")
        for each in entries[:_SHOWN]
    ]
    return (
        [title("Audit log"), Grid(("When", "Who", "What"), rows)] if rows else [notice("No entry matches.")]
    )
