"""A subject's page, and its history, as views."""

from difflib import SequenceMatcher

from game import markdown
from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, Line, faint, heading, title
from game.text import excerpt
from world.core import clock, paging
from world.core.actions import Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.models import Revision, Subject
from world.subjects import lookup, screens
from world.wiki import actions, pages

_REVISIONS = 10


class ShowSubject(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        subject = lookup.find(f"#{self.number}", who)
        latest = pages.current(subject)
        described = markdown.as_screen(latest.text) if latest and pages.TEXT.can_read(latest) else []
        if described:
            described.append(
                faint("Players wrote that description. Where it differs from the facts, they are right.")
            )
        parts: list[Part] = [*screens.about(who, subject, described)]
        if not pages.why_not(who, subject):
            hint = None if described else Hint(f"subject/desc #{subject.pk} = <text>", "Describe it.")
            parts.append(Offer("Edit its page", f"/subjects/{subject.pk}/edit/", hint=hint))
        if latest:
            parts.append(Offer("History", SubjectHistory(subject.pk)))
        return Layout(subject.name, parts)


def changes(before: str, after: str) -> list[tuple[str, str]]:
    """The lines that were "removed" from one text, and "added" to make another."""
    old, new = before.splitlines(), after.splitlines()
    found = []
    for operation, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if operation != "equal":
            found += [("removed", line) for line in old[start:end] if line.strip()]
            found += [("added", line) for line in new[new_start:new_end] if line.strip()]
    return found


def with_changes(subject: Subject, revisions: list[Revision]) -> list[tuple[Revision, list[tuple[str, str]]]]:
    """Some consecutive revisions, latest first, each with what it changed."""
    before = subject.revisions.filter(pk__lt=revisions[-1].pk).order_by("id").last() if revisions else None
    older = [*(each.text for each in revisions[1:]), before.text if before else ""]
    return [(each, changes(text, each.text)) for each, text in zip(revisions, older, strict=False)]


def _summary(revision: Revision, changed: list[tuple[str, str]]) -> str:
    if revision.restores_id:
        return f"Went back to revision {revision.restores_id}."
    first = dict(reversed(changed))
    return " ".join(
        f"{how.title()}: {excerpt(first[how], 70)}" for how in ("removed", "added") if how in first
    )


class SubjectHistory(View, frozen=True):
    number: Id
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        subject = lookup.find(f"#{self.number}", who)
        readable = pages.TEXT.readable().filter(subject=subject).order_by("-id")
        found, more = paging.one_page(readable, self.page, f"subject/history #{subject.pk} =", _REVISIONS)
        if not found:
            raise Refusal(f"The page of {subject.name} has no revisions there.")
        items = []
        for each, changed in with_changes(subject, found):
            cells = (str(each.pk), each.author_name, clock.stamp(each.made), _summary(each, changed))
            back = Offer("Go back to this", actions.RevertSubject(subject.pk, each.pk))
            offers = [] if pages.why_not(who, subject) else [back]
            items.append(Item(f"{each.author_name}, {cells[2]}", cells[3], cells=cells, offers=offers))
        name = f"The history of {subject.name}"
        parts: list[Part] = [
            title(name),
            Listing(items, ("Revision", "By", "When", "Change")),
            *next_page(more, "Older", SubjectHistory(subject.pk, self.page + 1)),
            Hint(f"subject/revert #{subject.pk} = <revision>", "Go back to one."),
        ]
        return Layout(name, parts, Offer(subject.name, ShowSubject(subject.pk)))


def theirs_and_yours(subject: Subject, yours: str) -> list[Line]:
    """What someone whose edit came second needs, so as to join the two."""
    latest = pages.current(subject)
    return [
        heading("The page now"),
        Line(latest.text if latest else "", "prose"),
        Line(yours, "aside", "Not saved"),
    ]
