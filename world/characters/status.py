"""What a character says of how they are just now: doing, afk, and looking for a scene."""

from game.conflict import Player
from game.text import Sentence
from world.characters import profiles
from world.core.transactions import Cached, transaction
from world.models import Profile

CAP = 60
"""The longest that each of these texts can be."""

_away = Cached(lambda: dict(Profile.objects.exclude(away=None).values_list("pk", "away")))


@transaction()
def set_doing(who: Player, text: Sentence) -> None:
    profiles.TEXT.admit(who, text or "")
    Profile.objects.filter(pk=who.id).update(doing=text)


def away_text(character: int) -> str | None:
    """Someone's afk message, which may be empty. None means that they are not afk."""
    return _away().get(character)


@transaction()
def set_away(who: Player, text: Sentence | None) -> None:
    profiles.TEXT.admit(who, text or "")
    Profile.objects.filter(pk=who.id).update(away=text)
    _away.changed()


@transaction()
def set_looking(who: Player, text: Sentence | None) -> None:
    profiles.TEXT.admit(who, text or "")
    Profile.objects.filter(pk=who.id).update(looking=text)


def clear(who: Player) -> None:
    """Clear someone's afk and looking messages, which last only while they are connected."""
    set_looking(who, None)
    if away_text(who.id) is not None:
        set_away(who, None)
