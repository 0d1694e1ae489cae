from typing import Any

from evennia.objects.objects import DefaultExit


class Exit(DefaultExit):
    """A way from one room to another. Its name is tried only after the game's verbs, so it hides none."""

    @property
    def is_locked(self) -> bool:
        """Whether its `traverse` lock could stop anyone."""
        return self.locks.get("traverse") not in ("traverse:all()", "traverse:true()")

    def is_locked_to(self, character: Any) -> bool:
        """Whether to show it to this character as locked. The owner passes any lock, and still sees a plain one."""
        shut = self.locks.get("traverse") == "traverse:false()"
        return shut or (self.is_locked and not self.access(character, "traverse"))

    def set_locked(self, locked: bool) -> None:
        self.locks.add("traverse:false()" if locked else "traverse:all()")

    def at_cmdset_get(self, **kwargs: Any) -> None:
        """Do nothing. Evennia would give the exit a command of its name."""

    def at_init(self) -> None:
        """Do nothing. Evennia would clear the exit's command set here, which is a write each time it is loaded."""

    def clear_contents(self) -> None:
        """Do nothing. It holds nothing, and Evennia would log an error on finding no default home."""
