"""Asking to meet someone."""

from game.conflict import Player
from game.screen import Screen, notice
from world.characters import lookup
from world.core.actions import Action
from world.presence import meeting


class AskToMeet(Action, frozen=True):
    name: str = ""

    def run(self, who: Player) -> Screen:
        meeting.ask(who, other := lookup.find(self.name, who))
        return [notice(f"You have asked {other.name}, who may come to you or bring you to them.")]
