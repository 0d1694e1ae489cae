"""Erasing a fact: voiding it, and then dropping the copy that staff could still read."""

from game.conflict import Person
from game.redaction import REMOVED
from game.refusal import Refusal
from game.text import Sentence
from world.core import audit
from world.core.transactions import transaction
from world.ledger import facts
from world.models import AuditEntry, Fact


@transaction()
def erase(staff: Person, fact: Fact, reason: Sentence) -> None:
    """Void a fact, if it is not void, and keep no copy of its text, even for staff."""
    if fact.withheld == "":
        raise Refusal(f"Fact {fact.pk} is erased already.")
    if not fact.is_void:
        facts.strike_out(staff, fact, reason)
    facts.change(fact, withheld="")
    fact.mentions.all().delete()
    for entry in AuditEntry.objects.filter(action__in=("canon", "lock", "unlock"), subject=f"fact {fact.pk}"):
        audit.reword(entry, REMOVED)
    audit.record(staff, "erase", f"fact {fact.pk}", reason)
