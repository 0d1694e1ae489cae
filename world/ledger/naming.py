"""Which subjects a text names."""

from game.record import words
from world.models import Fact, Subject

_LONGEST_NAME = 6


def subjects_in(text: str) -> list[Subject]:
    """The subjects whose name or alias is in a text, in any of its forms."""
    stems = words.stems(words.split(text))
    phrases = {
        " ".join(stems[start : start + size])
        for start in range(len(stems))
        for size in range(1, _LONGEST_NAME + 1)
    }
    return list(Subject.objects.filter(names__key__in=phrases).distinct())


def subjects_of(fact: Fact) -> list[Subject]:
    return list(Subject.objects.filter(mentions__fact=fact).order_by("name"))
