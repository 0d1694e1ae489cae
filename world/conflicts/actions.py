"""Turning to a scene, which also shows the conflicts there, and invoking a fact in one."""

from game import invoking
from game.clock import when
from game.conflict import Player
from game.moves import Move
from game.refusal import Refusal
from game.screen import Screen
from world.conflicts import playing
from world.conflicts import screens as conflict_screens
from world.core import clock
from world.core.actions import (
    Action,
    Id,
)
from world.core.transactions import transaction
from world.ledger import facts, secrets
from world.models import Invoked
from world.roleplay import membership, scene_screens, scenes
from world.stage import connections, notify


class TurnTo(Action, frozen=True):
    """Focus on a scene, or with 0 on the room. Its lines count as read when the client has asked for them."""

    scene: Id
    joins: bool = False

    def run(self, who: Player) -> Screen:
        there = membership.find(who, self.scene) if self.scene else None
        if there and self.joins:
            there = membership.join(who, there)
        membership.move_focus(who, there)
        show = conflict_screens.prompts_in if there else conflict_screens.in_view
        if connection := connections.acting_for(who.id):
            notify.send_on(
                [connection], scene_screens.message(who.id), *show(who, scenes.current(who.id)).messages
            )
        return []


class InvokeFact(Action, frozen=True):
    """Invoking a secret reveals it."""

    fact: Id
    how: str = ""

    @transaction()
    def run(self, who: Player) -> Screen:
        fact = facts.get(self.fact, who)
        if not fact.stands:
            raise Refusal(f"Fact {fact.pk} does not stand, so it cannot be invoked.")
        if (old_enough := fact.made + invoking.YOUNGEST) > clock.now():
            raise Refusal(f"Fact {fact.pk} is too new. It can be invoked {when(old_enough, clock.now())}.")
        if not Invoked.objects.get_or_create(character=who.id, fact=fact)[1]:
            raise Refusal(f"You have invoked fact {fact.pk} already, and each serves you only once.")
        if fact.is_secret and (not secrets.may_tell(who, fact) or secrets.reveal(who, fact)):
            raise Refusal(f"Invoking secret {fact.pk} would reveal it, which is not for you alone to do.")
        playing.make_move(who, scenes.current(who.id), Move("invoke", target=str(fact.pk), how=self.how))
        return []
