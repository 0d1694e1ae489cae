"""Finding the characters that a text names."""

from game.conflict import Player
from game.record import mentions
from world.characters import lookup
from world.core.transactions import Cached
from world.models import Name, Profile

_known: Cached[dict[int, mentions.Name]] = Cached(dict)
"""Each `Name`, by its id, in order. They never change, so only newer rows need loading."""


def in_text(text: str) -> list[Player]:
    """The characters whose whole name, past or present, is in a text."""
    known, reading = _known.amend(), mentions.Mentions(text)
    newer = Name.objects.filter(pk__gt=next(reversed(known), 0)).order_by("pk")
    known.update((key, mentions.Name.of(name)) for key, name in newer.values_list("pk", "text"))
    found = [key for key, name in known.items() if reading.has(name)]
    return [
        lookup.person(each) for each in Profile.objects.filter(names__in=found).distinct().order_by("name")
    ]
