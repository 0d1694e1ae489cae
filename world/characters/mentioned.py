"""Finding the characters that a text names."""

from game.conflict import Player
from game.record.mentions import Mentions, name_words
from world.characters import lookup
from world.core.transactions import Cached
from world.models import Name, Profile

_known: Cached[dict[int, tuple[str, ...]]] = Cached(dict)
"""The words of each `Name`, by its id, in order. They never change, so only newer rows need loading."""


def in_text(text: str) -> list[Player]:
    """The characters whose whole name, past or present, is in a text."""
    known, mentions = _known.amend(), Mentions(text)
    newer = Name.objects.filter(pk__gt=next(reversed(known), 0)).order_by("pk")
    known.update((key, name_words(name)) for key, name in newer.values_list("pk", "text"))
    found = [key for key, name in known.items() if mentions.has(name)]
    return [
        lookup.person(each) for each in Profile.objects.filter(names__in=found).distinct().order_by("name")
    ]


def names_of(account: int | None) -> list[str]:
    """Every name, past or present, of an account's characters."""
    return list(Name.objects.filter(profile__account=account or 0).values_list("text", flat=True))
