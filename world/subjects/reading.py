"""What the record holds on a subject, a page at a time. Each page starts from an index, whatever its depth."""

import re
from dataclasses import dataclass

from django.db.models import Q

from game.clock import date
from game.refusal import Refusal
from game.registry import ruleset_named
from game.text import squeeze
from world.conflicts import screens as conflict_screens
from world.conflicts.conflict_store import decode
from world.core import clock
from world.models import Appearance, Fact, Mention, Subject

type Place = tuple[int, int]
"""Where something is on a timeline: a fact's number and 0, or the fact before a conflict and its number."""

SECTIONS = {
    "locked": Mention.State.LOCKED,
    "disputed": Mention.State.DISPUTED,
    "unlocked": Mention.State.STANDS,
}
"""Every standing fact is in one of these."""
TIMELINE = "timeline"


@dataclass(frozen=True)
class TimelineEntry:
    """A fact or a conflict."""

    place: Place
    label: str
    when: str
    text: str
    fact: Fact | None = None


@dataclass(frozen=True)
class Page:
    section: str
    entries: list[TimelineEntry]
    older: str
    """The `before` of the next page, if there is one."""


def page(subject: Subject, section: str, size: int, before: str = "") -> Page:
    """The latest entries of one of `SECTIONS` or of the timeline."""
    start = _place(before) if before else None
    mentions = subject.mentions.select_related("fact").order_by("-fact_id")
    if start:
        mentions = mentions.filter(fact__lt=start[0] + bool(start[1]))
    if section == TIMELINE:
        mentions = mentions.exclude(state=Mention.State.REMOVED)
    else:
        mentions = mentions.filter(state=SECTIONS[section])
    entries = [_of_fact(each.fact) for each in mentions[: size + 1]]
    if section == TIMELINE:
        conflicts = subject.appearances.select_related("conflict").order_by("-after", "-conflict_id")
        if start:
            conflicts = conflicts.filter(
                Q(after__lt=start[0]) | Q(conflict__lt=start[1]), after__lte=start[0]
            )
        entries += map(_of_conflict, conflicts[: size + 1])
        entries.sort(key=lambda each: each.place, reverse=True)
    older = "{}.{}".format(*entries[size - 1].place).removesuffix(".0") if len(entries) > size else ""
    return Page(section, entries[:size], older)


def _place(typed: str) -> Place:
    if not (found := re.fullmatch(r"#?([0-9]{1,9})(?:\.([0-9]{1,9}))?", typed)):
        raise Refusal("After the =, give the number of the fact to go back from, such as 12.")
    return int(found[1]), int(found[2] or 0)


def _of_fact(fact: Fact) -> TimelineEntry:
    return TimelineEntry((fact.pk, 0), f"Fact {fact.pk}", date(fact.made), fact.text, fact)


def _of_conflict(appearance: Appearance) -> TimelineEntry:
    row = appearance.conflict
    conflict = decode(row)
    aim = ruleset_named(row.ruleset).stakes(conflict).get("acting")
    sentences = [conflict_screens.summary(conflict)]
    if row.has_result:
        sentences += [f'At stake: "{aim}"' if aim else "", *conflict.aftermath]
    when = clock.stamp(row.opened)[:10] if appearance.closed is None else date(appearance.closed)
    return TimelineEntry(
        (appearance.after, row.pk), f"{row.kind.title()} {row.pk}", when, squeeze(" ".join(sentences))
    )
