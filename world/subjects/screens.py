"""Subjects, as screens."""

from django.core.paginator import Paginator

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, faint, heading, notice, title
from game.text import count, excerpt, listed
from world.ledger import screens as fact_screens
from world.models import Fact, Subject
from world.subjects import lookup, reading, watching

_FEW = 8
_PAGE = 20
HEADINGS = {
    "locked": "Locked",
    "disputed": "Disputed",
    "unlocked": "Standing, unlocked",
    reading.TIMELINE: "Timeline",
}


def kind(subject: Subject) -> str:
    """What a subject is, in a few words."""
    if not subject.kind:
        return f"added by {subject.added_by}" if subject.added_by else "added"
    return subject.get_kind_display() if subject.source else f"former {subject.get_kind_display()}"


def about(who: Person, subject: Subject, description: list[Block]) -> list[Block]:
    """Its description, and the latest few of each section."""
    blocks: list[Block] = [title(subject.name), Line(f"#{subject.pk}, {kind(subject)}", label="Subject")]
    if aliases := lookup.aliases(subject):
        blocks.append(Line(", ".join(aliases), label="Also called"))
    blocks += description
    pages = [page for each in HEADINGS if (page := reading.page(subject, each, _FEW)).entries]
    shown: set[reading.Place] = set()
    for page in pages:
        blocks += [heading(HEADINGS[page.section]), *_section(subject, page, shown)]
        shown |= {each.place for each in page.entries}
    if not pages:
        blocks.append(faint("The record has nothing on this yet."))
    if subject.sweeps.exists():
        blocks.append(faint("The older record is still being searched for it."))
    if not watching.is_watching(who, subject):
        blocks.append(_hint(f"subject/watch #{subject.pk}", "Be told of new facts about it."))
    return blocks


def section(subject: Subject, name: str, before: str) -> list[Block]:
    page = reading.page(subject, name, _PAGE, before)
    if not page.entries:
        return [notice(f"There is nothing there. Type 'about #{subject.pk}' to see what there is.")]
    return [title(f"{subject.name}: {HEADINGS[name].lower()}"), *_section(subject, page, set())]


def _section(subject: Subject, page: reading.Page, shown: set[reading.Place]) -> list[Block]:
    """A page as a table. An entry that is already `shown` on this screen is cut short."""
    if page.section == reading.TIMELINE:
        columns = ("When", "Entry", "What happened")
        rows = [
            (each.when, each.label, _happening(each, 45 if each.place in shown else 240))
            for each in page.entries
        ]
    else:
        columns = ("Fact", "Status", "Text")
        found = (each.fact for each in page.entries if each.fact)
        rows = [(str(each.pk), fact_screens.status(each), fact_screens.in_brief(each)) for each in found]
    older = _hint(f"about/{page.section} #{subject.pk} = {page.older}", "See older ones.")
    return [Grid(columns, rows), *([older] if page.older else [])]


def _happening(entry: reading.TimelineEntry, length: int) -> str:
    if entry.fact is None:
        return excerpt(entry.text, length)
    return fact_screens.in_brief(entry.fact, length) + ("" if entry.fact.stands else " (changed since)")


def _hint(command: str, meaning: str) -> Hint:
    """A command with no blanks to fill in, whatever a player's words in it look like."""
    return Hint(command, meaning, (command,))


def listing(typed: str, number: int) -> list[Block]:
    page = Paginator(lookup.listing(typed).prefetch_related("names"), _PAGE).get_page(number)
    if not page:
        return [notice("No subject matches. Add one with 'subject/add <name> = <alias>, ...'.")]
    blocks = [title("Subjects"), *_grid(list(page))]
    if page.has_next():
        blocks.append(_hint(f"{f'subjects {typed}'.strip()} = {page.number + 1}", "See the next page."))
    return blocks


def watched(who: Person) -> list[Block]:
    if not (subjects := watching.watched_by(who)):
        return [notice("You watch no subject. Type 'subject/watch <subject>' to be told of its new facts.")]
    return [title("Subjects that you watch"), *_grid(subjects)]


def _grid(subjects: list[Subject]) -> list[Block]:
    rows = [(each.name, kind(each), excerpt(", ".join(lookup.aliases(each)))) for each in subjects]
    return [Grid(("Subject", "Is", "Also called"), rows), faint("Type 'about <subject>' to read one.")]


def saved(subject: Subject) -> list[Block]:
    """What a subject answers to, now that it has been added or given an alias."""
    also = f", also called {listed(aliases)}" if (aliases := lookup.aliases(subject)) else ""
    found = (
        "Older facts name it." if subject.mentions.exists() else "Facts that name it will be linked to it."
    )
    return [
        notice(f"Subject #{subject.pk} is {subject.name}{also}. {found}"),
        _hint(f"about #{subject.pk}", "Read what the record has on it."),
    ]


def news(fact: Fact, subjects: list[Subject]) -> Line:
    names = listed(each.name for each in subjects)
    return notice(f"Fact {fact.pk} is about {names}: {fact_screens.in_brief(fact, 200)}")


def missed(subject: Subject, latest: list[Fact], more: int) -> list[Block]:
    rest = _hint(f"about #{subject.pk}", f"See {count(more, 'more new fact')} about {subject.name}.")
    return [*(news(each, [subject]) for each in latest), *([rest] if more else [])]
