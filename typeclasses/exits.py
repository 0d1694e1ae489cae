from typing import Any

from evennia.objects.objects import DefaultExit

from world.stage import atlas


class Exit(DefaultExit):
    """A way from one room to another. Its name is tried only after the game's verbs, so it hides none."""

    id: int

    def at_cmdset_get(self, **kwargs: Any) -> None:
        """Do nothing. Evennia would give the exit a command of its name."""

    def at_init(self) -> None:
        """Do nothing. Evennia would clear the exit's command set here, which is a write each time it is loaded."""

    def at_object_post_creation(self) -> None:
        atlas.changed()

    def at_rename(self, oldname: str, newname: str) -> None:
        atlas.changed()

    def at_object_delete(self) -> bool:
        atlas.changed()
        return True

    def clear_contents(self) -> None:
        """Do nothing. It holds nothing, and Evennia would log an error on finding no default home."""
