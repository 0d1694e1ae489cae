"""Turning to a scene, which also shows the conflicts there."""

from game.conflict import Player
from game.screen import Screen
from world.conflicts import screens as conflict_screens
from world.core.actions import (
    Action,
    Id,
)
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
