"""Facts, as screens and as structured state."""

from collections.abc import Sequence

from game.clock import date, day_of, roughly, when
from game.conflict import Person
from game.gmcp import Message
from game.record.denials import denial_of
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from game.text import excerpt, listed
from world.core import clock
from world.ledger import facts, naming, questions, vetoes
from world.models import Fact

PAGE = 20


class FactState(Message, frozen=True):
    topic = "fact"

    id: int
    text: str
    locked_until: float | None
    status: str
    stands: bool = True
    canon: bool = False
    subjects: Sequence[str] = ()
    secret: bool = False
    plot: int | None = None


def message(fact: Fact) -> FactState:
    subjects = [each.name for each in naming.subjects_of(fact)]
    return FactState(
        fact.pk,
        fact.text,
        fact.locked_until,
        status(fact),
        fact.stands,
        fact.is_canon,
        subjects,
        fact.is_secret,
        fact.plot,
    )


def status(fact: Fact) -> str:
    if fact.status == Fact.Status.CHANGED:
        return "changed since"
    if not fact.stands:
        return fact.status
    lock = f"locked until {date(fact.locked_until or 0)}" if facts.is_locked(fact) else "unlocked"
    lock = "locked as canon" if fact.is_canon else lock
    if fact.is_secret:
        return f"secret; {lock}"
    return f"{lock}; disputed" if fact.disputes_id else lock


def source(fact: Fact) -> str:
    """Who wrote a fact, where and when."""
    place = f"in {fact.room_name}, " if fact.room_name else ""
    revealed = "" if fact.revealed is None else f"; a secret until {date(fact.revealed)}"
    return f"{fact.author_name}, {place}on {date(fact.made)}{revealed}"


def in_brief(fact: Fact, length: int = 160) -> str:
    """A fact as a list shows it, with its author, its date and the claim that it answered, so that it reads alone."""
    origin = f"{fact.author_name}, {day_of(fact.made)}"
    if fact.answers and fact.text != denial_of(fact.answers):
        origin += f", in answer to: {excerpt(fact.answers, length // 2)}"
    return f"{excerpt(fact.text, length)} ({origin})"


def why_set_aside(fact: Fact) -> str:
    if fact.status == Fact.Status.HEARSAY:
        return f"It was vetoed by {listed(vetoes.vetoers(fact)) or 'a former character'}, whom it named."
    return {
        "struck": "It was found to contradict an earlier fact, or its author withdrew it.",
        "overturned": "It was denied, and the dice went against it.",
    }.get(fact.status, "")


def announcement(fact: Fact, *, with_text: bool = True, length: int = 0) -> Line:
    lock = (
        f"Its lock ends {when(fact.locked_until, clock.now())}." if fact.locked_until else "It has no lock."
    )
    if fact.is_canon:
        lock = "It is canon, and stays locked until staff unlock it."
    changes = f" It changes fact {fact.changes_id}." if fact.changes_id else ""
    written = "is written, as a secret" if fact.is_secret else "is written"
    quoted = f" It reads: {excerpt(fact.text, length) if length else fact.text}" if with_text else ""
    return notice(f"Fact {fact.pk} {written}. {lock}{changes}{quoted}")


def way_to_deny(fact: Fact) -> Hint:
    if fact.contested_in:
        return Hint(f"challenge fact {fact.pk}", "Join its second look: deny it, and let the dice decide.")
    left = roughly((fact.open_until or 0) - clock.uptime())
    return Hint(
        f"challenge fact {fact.pk}",
        f"Give it a second look, within {left}: deny it, and let the dice decide.",
    )


def voided(fact: Fact, staff: Person) -> Line:
    return notice(f"{staff.name} voided fact {fact.pk}: {fact.void_reason}")


def in_full(fact: Fact) -> list[Block]:
    """A fact and its history."""
    blocks: list[Block] = [
        title(f"Fact {fact.pk}"),
        Line(fact.text, label="Reads"),
        *([Line(fact.answers, label="In answer to")] if fact.answers else []),
        Line(source(fact), label="From"),
        Line(". ".join(filter(None, (status(fact), why_set_aside(fact)))), label="Status"),
    ]
    if subjects := naming.subjects_of(fact):
        blocks.append(Line(", ".join(each.name for each in subjects), label="About"))
    if fact.is_void:
        blocks.append(Line(fact.void_reason, label="Voided because"))
    if fact.disputes_id:
        blocks.append(Line(f"fact {fact.disputes_id} was cited against it", label="Disputed"))
    if linked := questions.links(fact):
        blocks.append(Line(listed(f"fact {each}" for each in linked), label="See also"))
    if len(line := facts.history(fact)) > 1:
        blocks += [heading("History"), grid(line)]
    if fact.plot:
        blocks.append(Hint(f"plot {fact.plot}", "See the plot that it is part of."))
    if fact.conflict_id:
        blocks.append(Hint(f"conflict {fact.conflict_id}", "See the conflict behind it."))
    if fact.contested_in:
        blocks.append(Hint(f"conflict {fact.contested_in}", "It is being contested now."))
    if fact.is_secret:
        return blocks
    if fact.stands:
        blocks.append(Hint(f"cite <name> = {fact.pk}", "Set it against a narration that contradicts it."))
    if facts.is_open_to_change(fact):
        blocks.append(Hint(f"narrate/change {fact.pk} = <text>", "Narrate a later event that changes it."))
    return blocks


def grid(shown: list[Fact]) -> Grid:
    return Grid(("Fact", "Status", "Text"), [(str(each.pk), status(each), in_brief(each)) for each in shown])
