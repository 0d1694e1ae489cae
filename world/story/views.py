"""The chronicle, as views."""

from game.clock import date
from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, Line, faint, heading, title
from game.text import excerpt
from world.core import clock
from world.core.actions import Id, Layout, Offer, Part, View
from world.core.transactions import log_errors, transaction
from world.ledger import secrets
from world.models import Profile
from world.story import chronicle
from world.story.chronicle import Story
from world.subjects import lookup as subjects

_ON_A_SCREEN = 7
_LONGEST = 140
"""Characters of one entry, which is two lines of a terminal."""


def read_to(who: Player) -> float | None:
    return Profile.objects.values_list("story_read", flat=True).get(pk=who.id)


def _parts(name: str, story: Story, empty: str) -> list[Part]:
    shown = story.shortened(_ON_A_SCREEN)
    parts: list[Part] = [title(name)]
    for section, entries in shown.items():
        parts.append(heading(section))
        for each in entries:
            text, bracket, source = each.text.rpartition(" (") if each.fact else (each.text, "", "")
            short = f"{excerpt(text, max(40, _LONGEST - len(each.label) - len(source)))}{bracket}{source}"
            parts.append(Line(f"{each.label}: {short}" if each.label else short, "item"))
    if folded := story.folded(shown):
        parts.append(Hint("facts", folded))
    return parts if shown else [*parts, faint(empty)]


class ReadStory(View, frozen=True):
    """With no `since`, it is the story so far. Reading it moves the reader's mark."""

    since: float | None = None

    def build(self, who: Player) -> Layout:
        now = clock.now()
        if self.since is None:
            name, story = "The story so far", chronicle.so_far()
        else:
            name, story = f"Since {date(min(max(self.since, 0), now))}", chronicle.between(self.since, now)
            story.sections["What is coming"] = chronicle.coming()[:1]
        if secret := secrets.known_by(who).standing().filter(made__gt=self.since or -1).first():
            story.sections["What only some know"] = [chronicle.Entry(f"Secret {secret.pk}", secret.text)]
        parts = _parts(name, story, "Nothing has happened yet. Type 'hooks' for something to do.")
        if self.since is not None:
            parts.append(
                Offer("The story so far", ReadStory(), hint=Hint("story/all", "Read the story so far."))
            )
        with log_errors("Marking the story as read"), transaction():
            Profile.objects.filter(pk=who.id).update(story_read=now)
        return Layout(name, [*parts, Offer("Week by week", "/story/")])


class WeekOfStory(View, frozen=True):
    week: Id

    def build(self, who: Player) -> Layout:
        if not 1 <= self.week <= chronicle.this_week():
            raise Refusal(f"The game's weeks are from 1 to {chronicle.this_week()}.")
        name = chronicle.name_of(self.week)
        return Layout(
            name, _parts(name, chronicle.between(*chronicle.span_of(self.week)), "Nothing was written.")
        )


class StoryOfSubject(View, frozen=True):
    subject: Id

    def build(self, who: Player) -> Layout:
        subject = subjects.find(f"#{self.subject}", who)
        name = f"The story of {subject.name}"
        parts = _parts(name, chronicle.of_subject(subject), "The record has nothing on this yet.")
        return Layout(name, [*parts, Hint(f"about #{subject.pk}", "Read its page, and all of its facts.")])
