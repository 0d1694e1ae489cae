from typing import Any

from evennia.accounts.accounts import DefaultAccount
from evennia.commands.cmdset import CmdSet

from game.conflict import Player
from typeclasses import verbs
from world.core import time_zones
from world.presence import arrivals, screens
from world.stage import accounts, connections, rooms


class Account(DefaultAccount):
    """A player. They are always in character: logging in and `switch` each name the one to play."""

    def get_cmdsets(self, caller: Any, current: CmdSet, **kwargs: Any) -> tuple[None, list[CmdSet]]:
        return None, verbs.added_to(self)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Evennia saves the whole of its cached copy at each login, which would put back a password changed since."""
        if self.pk and not kwargs.get("update_fields"):
            self.password = accounts.password_hash(self.pk)
        super().save(*args, **kwargs)

    def at_post_login(self, session: Any = None, **kwargs: Any) -> None:
        session.set_preferences(self.attributes.get("preferences", default={}))

    def at_disconnect(self, reason: str | None = None, **kwargs: Any) -> None:
        """Do nothing. Evennia would write to a connection channel, which this game does not have."""

    def enter(self, session: Any, who: Player) -> None:
        """Put a connection in charge of one of this account's characters."""
        character = rooms.lookup(who.id)
        first = not character.sessions.count()
        if session.puppet:
            self.unpuppet_object(session)
        self.puppet_object(session, character)
        session.sync_login()
        session.set_preferences({"CHARACTER": who.name})
        with time_zones.reading(who.account), connections.acting(session):
            arrivals.take_up(session)
            arrivals.connected(who, first_connection=first)
            screens.greet(session, who, lambda: arrivals.take_news(who), first_connection=first)

    def prefer(self, **flags: object) -> None:
        """Keep display preferences for later logins."""
        self.attributes.add("preferences", {**self.attributes.get("preferences", default={}), **flags})
