"""Facts, as screens and as structured state."""

from game.clock import date, when
from game.conflict import Person
from game.gmcp import Message
from game.screen import Block, Grid, Hint, Line, heading, notice, title
from game.text import excerpt
from world.ledger import facts
from world.models import Fact

PAGE = 20


class FactState(Message, frozen=True):
    topic = "fact"

    id: int
    text: str
    locked_until: float | None
    status: str


def message(fact: Fact) -> FactState:
    return FactState(fact.pk, fact.text, fact.locked_until, status(fact))


def status(fact: Fact) -> str:
    if fact.voided:
        return "void"
    if fact.superseded:
        return "changed since"
    lock = f"locked until {date(fact.locked_until or 0)}" if facts.is_locked(fact) else "unlocked"
    return f"{lock}; disputed" if fact.disputes_id else lock


def announcement(fact: Fact, *, with_text: bool = True) -> Line:
    lock = f"Its lock ends {when(fact.locked_until, fact.made)}." if fact.locked_until else "It has no lock."
    changes = f" It changes fact {fact.changes_id}." if fact.changes_id else ""
    return notice(
        f"Fact {fact.pk} is written. {lock}{changes}{f' It reads: {fact.text}' if with_text else ''}"
    )


def voided(fact: Fact, staff: Person) -> Line:
    return notice(f"{staff.name} voided fact {fact.pk}: {fact.voided}")


def in_full(fact: Fact) -> list[Block]:
    blocks: list[Block] = [
        title(f"Fact {fact.pk}"),
        Line(fact.text, label="Reads"),
        Line(f"{fact.author_name}, in {fact.room_name}, on {date(fact.made)}", label="From"),
        Line(status(fact), label="Status"),
    ]
    if fact.voided:
        blocks.append(Line(fact.voided, label="Voided because"))
    if fact.disputes_id:
        blocks.append(Line(f"fact {fact.disputes_id} was cited against it", label="Disputed"))
    if len(line := facts.history(fact)) > 1:
        blocks += [heading("History"), grid(line)]
    if fact.conflict_id:
        blocks.append(Hint(f"conflict {fact.conflict_id}", "See the conflict behind it."))
    if facts.is_locked(fact):
        blocks.append(Hint(f"cite <name> = {fact.pk}", "Set it against a narration that contradicts it."))
    elif facts.stands(fact):
        blocks.append(Hint(f"narrate/change {fact.pk} = <text>", "Narrate a later event that changes it."))
    return blocks


def grid(shown: list[Fact]) -> Grid:
    return Grid(
        ("Fact", "Status", "Text"), [(str(each.pk), status(each), excerpt(each.text, 160)) for each in shown]
    )
