"""The story of a span of game time, or of one subject, made by rule from the public record.

Each kind of entry is read through an index and up to a limit, so a story costs the same in a game of any age.
"""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from game.clock import HOUR, WEEK, day_of, when
from game.plots import track
from game.text import count, excerpt
from world.core import clock
from world.core.settings import rates
from world.ledger import naming
from world.ledger import screens as fact_screens
from world.models import Fact, Mention, Plot, Subject
from world.plots import lookup as plots
from world.plots import screens as plot_screens
from world.plots import views as plot_views

_MOST_READ = 150
_MOST_EACH = 12


@dataclass(frozen=True)
class Entry:
    label: str
    """A date, a plot's title or a subject's name."""
    text: str
    fact: int | None = None
    plot: int | None = None
    subject: int | None = None


@dataclass
class Story:
    sections: dict[str, list[Entry]] = field(default_factory=dict)
    """By heading, with what mattered most first."""
    facts: int = 0
    """How many facts it was made from."""
    is_partial: bool = False
    """Whether there were more than that."""

    def shortened(self, most: int) -> dict[str, list[Entry]]:
        """At most so many entries, taken from each section in turn, and with no empty section."""
        kept: dict[str, list[Entry]] = {name: [] for name in self.sections}
        for place in range(_MOST_EACH):
            for name, entries in self.sections.items():
                if place < len(entries) and sum(map(len, kept.values())) < most:
                    kept[name].append(entries[place])
        return {name: entries for name, entries in kept.items() if entries}

    def folded(self, shown: dict[str, list[Entry]]) -> str:
        """A sentence for the facts that are not among the entries shown; empty if there are none."""
        left = self.facts - len({each.fact for entries in shown.values() for each in entries if each.fact})
        return f"And {'over ' if self.is_partial else ''}{count(left, 'more fact')}." if left > 0 else ""


def this_week() -> int:
    """Weeks are those of the game clock, from 1."""
    return int(clock.now() // WEEK) + 1


def span_of(week: int) -> tuple[float, float]:
    return (week - 1) * WEEK, week * WEEK


def name_of(week: int) -> str:
    start, end = span_of(week)
    return f"Week {week}: {day_of(start)} to {day_of(end - 1)}"


def _told() -> QuerySet[Fact]:
    return Fact.objects.filter(status__in=(Fact.Status.STANDS, Fact.Status.CHANGED))


def between(since: float, until: float) -> Story:
    """What became public in a span of game time."""
    made = _told().filter(made__gt=since, made__lte=until).order_by("-made")
    latest = list(made.filter(revealed=None)[:_MOST_READ])
    revealed = _told().filter(revealed__gt=since, revealed__lte=until).order_by("-revealed")[:_MOST_EACH]
    contested = made.filter(conflict__isnull=False, plot=None, revealed=None)[:_MOST_EACH]
    finished = (
        plots.public()
        .filter(finished__gt=since, finished__lte=until, fact__isnull=False)
        .order_by("-finished")
    )
    endings = _told().filter(pk__in=list(finished.values_list("fact", flat=True)[:_MOST_EACH]))
    return _compose(
        {*latest, *revealed, *contested, *endings},
        is_partial=len(latest) == _MOST_READ,
        is_past=until < clock.now() - HOUR,
    )


def so_far() -> Story:
    """The story for someone new: who holds power and what is coming, and then the past."""
    story = between(-1, clock.now())
    held = plot_views.holders(list(plot_views.held_titles().reverse()[:_MOST_EACH]))
    holders = "; ".join(f"{holder} is {name}" for title, name, holder in held if title.holder)
    present = {"Who holds power": [Entry("", f"{holders}.")] if holders else [], "What is coming": coming()}
    story.sections = present | story.sections
    return story


def coming() -> list[Entry]:
    """The threats that will arrive soonest, if nobody resists them."""
    threats = plots.open_plots().filter(every__isnull=False).order_by("due")[:_MOST_EACH]
    return [
        Entry(
            each.title,
            f"{plot_screens.ending(each) or 'Something is drawing near.'} That is {when(arrival(each), clock.now())}.",
            plot=each.pk,
        )
        for each in sorted(threats, key=arrival)
    ]


def arrival(threat: Plot) -> float:
    first = max(track.next_tick(threat, rates()) or 0, clock.now())
    return first + max(0, threat.steps - threat.at - 1) * track.interval(threat, rates())


def of_subject(subject: Subject) -> Story:
    """The latest of what stands about a subject, and of what has been changed since."""
    keys: list[int] = []
    for state in range(Mention.State.CHANGED + 1):
        keys += (
            subject.mentions.filter(state=state)
            .order_by("-fact_id")
            .values_list("fact", flat=True)[:_MOST_READ]
        )
    found = set(_told().filter(pk__in=sorted(keys)[-_MOST_READ:]))
    return _compose(found, is_partial=len(keys) >= _MOST_READ, about=subject)


def _compose(
    found: set[Fact], *, is_partial: bool, is_past: bool = False, about: Subject | None = None
) -> Story:
    """Sort facts into endings, contested facts, steps by plot, and the rest by subject."""
    facts = sorted(found, key=lambda each: (each.revealed or each.made, each.pk), reverse=True)
    known = plots.public().in_bulk({each.plot for each in facts if each.plot})
    endings: list[tuple[Plot, Fact]] = []
    contested, rest = [], []
    steps: dict[Plot, list[Fact]] = {}
    for fact in facts:
        plot = known.get(fact.plot or 0)
        if plot and plot.fact_id == fact.pk:
            if all(fact.text != other.text for _, other in endings):  # a threat can come round again
                endings.append((plot, fact))
        elif plot:
            steps.setdefault(plot, []).append(fact)
        elif fact.conflict_id:
            contested.append(fact)
        else:
            rest.append(fact)
    endings.sort(key=lambda each: not (each[0].prize and each[0].winner))
    ended = {plot for plot, _ in endings}
    sections = {
        "What ended": [Entry(plot.title, _dated(fact), fact.pk, plot.pk) for plot, fact in endings],
        "What was fought over": [Entry("", fact_screens.in_brief(each, 200), each.pk) for each in contested],
        "What is under way": [
            Entry(
                plot.title if is_past or not plot.is_open else f"{plot.title}, at {plot.at} of {plot.steps}",
                fact_screens.in_brief(own[0], 200),
                own[0].pk,
                plot.pk,
            )
            for plot, own in steps.items()
            if plot.is_open or (is_past and plot not in ended)
        ],
        "What else happened": _by_subject(rest, about),
    }
    return Story(sections, len(facts), is_partial)


def _dated(fact: Fact) -> str:
    return f"{excerpt(fact.text, 300)} ({day_of(fact.made)}{'' if fact.stands else '; changed since'})"


def _by_subject(facts: list[Fact], about: Subject | None) -> list[Entry]:
    """The latest fact on each of the subjects that have most, and then the latest of those that have none."""
    mentions = Mention.objects.filter(fact__in=facts).exclude(
        Q(subject=about) | Q(subject__kind=Subject.Kind.ROOM)
    )
    subjects: dict[int, list[Subject]] = {}
    for each in mentions.select_related("subject"):
        if naming.is_shown(each.subject):
            subjects.setdefault(each.fact_id, []).append(each.subject)
    left, entries = list(facts), []
    counts = Counter(subject for fact in facts for subject in subjects.get(fact.pk, ()))
    for subject, _ in counts.most_common(_MOST_EACH):
        if theirs := [each for each in left if subject in subjects.get(each.pk, ())]:
            label = f"{subject.name}, in {len(theirs)} facts" if len(theirs) > 1 else subject.name
            entries.append(
                Entry(label, fact_screens.in_brief(theirs[0], 200), theirs[0].pk, subject=subject.pk)
            )
            left = [each for each in left if each not in theirs]
    return entries + [Entry("", fact_screens.in_brief(each, 200), each.pk) for each in left[:_MOST_EACH]]


def as_lines(story: Story, most: int) -> list[str]:
    """A story as plain text, for an email, a feed or the webhook."""
    shown = story.shortened(most)
    lines = []
    for name, entries in shown.items():
        lines += [
            f"{name}:",
            *(f"- {each.label}: {each.text}" if each.label else f"- {each.text}" for each in entries),
        ]
    return [*lines, story.folded(shown)] if story.folded(shown) else lines
