from evennia.objects.objects import DefaultExit


class Exit(DefaultExit):
    """A way from one room to another. Its name is tried only after the game's verbs, so it hides none."""

    @property
    def is_locked(self) -> bool:
        return bool(self.locks.get("traverse") == "traverse:false()")

    def set_locked(self, locked: bool) -> None:
        self.locks.add("traverse:false()" if locked else "traverse:all()")

    def at_init(self) -> None:
        """Evennia would clear the exit's command set here, which is a write each time it is loaded."""

    def clear_contents(self) -> None:
        """It holds nothing, and Evennia would log an error on finding no default home."""
