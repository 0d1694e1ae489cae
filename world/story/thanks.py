"""Thanking another player for a scene. A profile shows only how often, so it tells nobody who played with whom."""

from django.db.models import F

from game.clock import DAY
from game.conflict import Player
from game.refusal import Refusal, blaming
from game.screen import Screen, notice
from world.characters import blocking, lookup, restrictions
from world.core import clock
from world.core.actions import Action
from world.core.transactions import transaction
from world.models import Member, Thanks, Utterance
from world.stage import notify

_LOOKED_AT = 50


def _have_played(who: Player, other: Player) -> bool:
    """Whether they share one of someone's latest scenes, or the other has lately written where they could read it."""
    places = Member.objects.exclude(state="invited")
    own = places.filter(character=who.id).order_by("-scene_id").values("scene")[:_LOOKED_AT]
    if places.filter(scene__in=own, character=other.id).exists():
        return True
    lines = Utterance.objects.filter(account=other.account).order_by("-id").values_list("author", "witnesses")
    return any(author == other.id and who.id in witnesses for author, witnesses in lines[:_LOOKED_AT])


class Thank(Action, frozen=True):
    name: str = ""

    @transaction()
    def run(self, who: Player) -> Screen:
        with blaming("name"):
            other = lookup.find(self.name, who)
        restrictions.check_unmuted(who.account)
        blocking.check(who, other)
        if other.account == who.account or not _have_played(who, other):
            raise Refusal("Thanks are for another player with whom you have lately had a scene.")
        row, _ = Thanks.objects.get_or_create(profile_id=other.id, account=who.account)
        if row.last > clock.wall() - DAY:
            raise Refusal(f"You have thanked {other.name} within the day. Once is enough, and they have it.")
        Thanks.objects.filter(pk=row.pk).update(times=F("times") + 1, last=clock.wall())
        notify.tell_or_keep(other.id, notice(f"{who.name} thanks you for the scene."), sender=who)
        return [notice(f"You thank {other.name}.")]
