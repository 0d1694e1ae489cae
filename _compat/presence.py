"""0.1.0's calls about logging in and looking."""

from commands.general import _look_at
from game.conflict import Person
from game.screen import Block
from world.presence import arrivals, screens
from world.roleplay import scenes
from world.stage import notify


class Comings:
    @staticmethod
    def logged_in(who: Person, *, first_connection: bool) -> list[Block]:
        arrivals.connected(who, first_connection=first_connection)
        return screens.greeting(who, notify.take_kept(who.id), first_connection=first_connection)


class Looking:
    @staticmethod
    def at(who: Person, typed: str) -> list[Block]:
        return _look_at(who, scenes.current(who.id), typed)
