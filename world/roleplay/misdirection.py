"""Handing back a line that would reach another audience than the one that it was begun for.

The check listens for everything that puts a player's words before a scene, so no command or plugin has to ask for it.
"""

from game.refusal import Refusal
from world.roleplay import focus, scene_screens, scenes
from world.stage import connections


class NotSent(Refusal):
    """A line's audience is in doubt, so it is to be shown to its author again."""


class Misdirected(NotSent):
    """The doubt is about the connection's scene or room."""


def check(character: int | None) -> None:
    """Refuse the line that a character is running, if its connection's focus or room changed under it."""
    connection = connections.acting_for(character or 0)
    if character and connection and focus.is_in_doubt(connection):
        if focus.held_by(connection).opened_at:
            raise Misdirected(
                "That was not sent, since the scene has just been opened to all. If that is right, send it again."
            )
        raise Misdirected(
            "That was not sent, since your focus may not be where you think. Your words go to "
            f"{scene_screens.destination(scenes.current(character))}. If that is right, send it again."
        )
