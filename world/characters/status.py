"""What a character says of how they are just now: doing, afk, and looking for a scene."""

from game.conflict import Player
from game.text import Sentence
from world.characters import profiles
from world.core.transactions import Cached, transaction
from world.models import Profile

CAP = 60
"""Characters in each of them."""

_away = Cached(lambda: dict(Profile.objects.exclude(away=None).values_list("pk", "away")))


@transaction()
def set_doing(who: Player, text: Sentence) -> None:
    profiles.TEXT.admit(who, text or "")
    Profile.objects.filter(pk=who.id).update(doing=text)


def away_text(character: int) -> str | None:
    """What someone left on going afk, which may be empty. None means that they are not afk."""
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
    """End what lasts only while someone is connected."""
    set_looking(who, None)
    if away_text(who.id) is not None:
        set_away(who, None)
