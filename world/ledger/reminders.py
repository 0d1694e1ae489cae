"""The standing facts that a text touches."""

from game.gmcp import Message
from game.record import words
from world.ledger import facts, index
from world.models import Fact

MOST = 3


class RelatedState(Message, frozen=True):
    topic = "related"

    facts: list[int]


def message(found: list[Fact]) -> RelatedState:
    return RelatedState([each.pk for each in found])


def related(text: str) -> list[Fact]:
    """Up to three standing facts that a text touches: locked ones first, and otherwise the closest first."""
    wanted = [each for each in words.split(text) if each not in words.COMMON][:8]
    found = {fact.pk: fact for word in wanted for fact in index.search(word)[:MOST]}
    return sorted(found.values(), key=lambda fact: not facts.is_locked(fact))[:MOST]
