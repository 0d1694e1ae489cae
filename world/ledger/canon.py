"""Canon: facts that staff or a world file write, which stay locked until staff unlock them."""

from django.db.models import Q

from game.conflict import Person
from game.refusal import Refusal
from game.text import excerpt
from world.core import audit
from world.core.events import publish
from world.core.transactions import transaction
from world.ledger import facts, statements, vetoes
from world.ledger.events import FactOverridden
from world.models import Fact

WORLD = Person(0, "The setting")


@transaction()
def add(staff: Person, text: str) -> Fact:
    fact = facts.record(text, staff, "", is_canon=True)
    audit.record(staff, "canon", f"fact {fact.pk}", excerpt(text, 200))
    vetoes.note_names(statements.of_fact(fact))
    return fact


@transaction()
def lock(staff: Person, fact: Fact) -> None:
    """Make a standing fact canon."""
    if not fact.stands:
        raise Refusal(f"Fact {fact.pk} no longer stands. To write it afresh, type 'fact/add <text>'.")
    if fact.is_canon:
        raise Refusal(f"Fact {fact.pk} is canon already.")
    _override(staff, fact, "lock", is_canon=True)


@transaction()
def unlock(staff: Person, fact: Fact) -> None:
    """End a fact's lock, whether it is canon or was won."""
    if not facts.is_locked(fact):
        raise Refusal(f"Fact {fact.pk} is not locked.")
    _override(staff, fact, "unlock", is_canon=False)


def _override(staff: Person, fact: Fact, action: str, *, is_canon: bool) -> None:
    facts.set_lock(fact, None, is_canon=is_canon, open_until=None)
    audit.record(staff, action, f"fact {fact.pk}", excerpt(fact.text, 200))
    publish(FactOverridden(fact, staff))


def texts() -> list[str]:
    """The canon that stands, as a world file has it."""
    return [each.text for each in Fact.objects.filter(is_canon=True).order_by("id") if each.stands]


def not_yet_written(wanted: list[str]) -> list[str]:
    """Those of a world file's facts that are new. One that play has changed stays changed."""
    written = Fact.objects.filter(Q(is_canon=True) | Q(author=WORLD.id, plot=None))
    known = {withheld or text for text, withheld in written.values_list("text", "withheld")}
    return [text for text in dict.fromkeys(wanted) if text not in known]


def with_text(text: str) -> Fact | None:
    """The canon, or the world file's fact, that has these words."""
    return (
        Fact.objects.filter(Q(is_canon=True) | Q(author=WORLD.id, plot=None), text=text).order_by("id").last()
    )


def add_from_file(wanted: list[str]) -> int:
    """Write those of a world file's facts that are new, and count them."""
    return len([facts.record(text, WORLD, "", is_canon=True) for text in not_yet_written(wanted)])
