from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.objects.objects import DefaultCharacter

from game.conflict import Person
from typeclasses import verbs
from world.characters import seats, sheet_store, sheets
from world.core.transactions import log_errors
from world.presence import accounts, arrivals
from world.stage import rooms


class Character(DefaultCharacter):
    """Someone's character. Sheets and profile are rows of the world's, not Attributes."""

    id: int
    db_account_id: int | None

    @property
    def person(self) -> Person:
        return Person(self.id, self.db_key, self.db_account_id)

    @property
    def sheet(self) -> Any:
        """A settled copy of the sheet in play, or None. Changing it saves nothing."""
        rules = sheets.ruleset_in_play(self.id)
        return next((sheets.read(rules, row)[1] for row in sheet_store.live_rows(rules, [self.id])), None)

    def get_cmdsets(self, caller: Any, current: CmdSet, **kwargs: Any) -> tuple[CmdSet, list[CmdSet]]:
        """The everyday verbs, then the room's, then those of their conflict, which follow them anywhere."""
        cmdsets = [verbs.shared(verbs.PLAYER)]
        if self.location and (provided := self.location.ruleset_cmdset()):
            cmdsets.append(provided)
        if seated := seats.of(self.id):
            cmdsets.append(verbs.of_ruleset(seated.ruleset, priority=2))
        return verbs.NOTHING_NEARBY, cmdsets + self.cmdset.cmdset_stack[1:]

    def at_pre_puppet(self, account: Any, session: Any = None, **kwargs: Any) -> None:
        if self.location is None:
            self.location = rooms.lookup(rooms.last_room(self.id) or rooms.lobby())

    def at_post_puppet(self, **kwargs: Any) -> None:
        """`Account.enter` does the greeting, since it knows which connection to greet."""

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **kwargs: Any) -> None:
        if self.sessions.count() or (room := self.location) is None:
            return
        self.db.prelogout_location = room
        self.location = None
        with log_errors("Noting a logout"):
            arrivals.logged_out(self.person, room.id)

    def announce_move_from(self, destination: Any, *args: Any, **kwargs: Any) -> None:
        if self.location:
            arrivals.leaving(self.person, destination.db_key)

    def announce_move_to(self, source_location: Any, *args: Any, **kwargs: Any) -> None:
        """`at_post_move` tells the room, along with everything else that an arrival sets off."""

    def at_post_move(self, source_location: Any, move_type: str = "move", **kwargs: Any) -> None:
        with log_errors("An arrival"):
            arrivals.arrived(self.person, source_location.id if source_location else None)

    def at_rename(self, oldname: str, newname: str) -> None:
        arrivals.send_state(self.person)

    def at_object_delete(self) -> bool:
        accounts.forget_character(self.id, self.db_key)
        for session in self.sessions.all():
            session.sessionhandler.disconnect(session, "That character has been deleted.")
        return True

    def clear_contents(self) -> None:
        """They carry nothing, and Evennia would log an error on finding no default home."""
