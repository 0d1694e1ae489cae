from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.objects.objects import DefaultCharacter
from evennia.typeclasses.attributes import AttributeHandler, ModelAttributeBackend
from evennia.utils.utils import lazy_property

from game.conflict import Player
from game.refusal import Refusal
from game.text import PROSE_CAP, Prose, capped, clean
from typeclasses import verbs
from world.characters import lookup, names, profiles, seats
from world.characters.sheets import SheetHandler
from world.core.transactions import log_errors
from world.models import Profile
from world.presence import accounts, arrivals, client_state
from world.roleplay import scenes
from world.stage import places, rooms


class _Attributes(AttributeHandler):
    """Keeps `db.desc` in the character's profile, which the game and its web site read."""

    obj: "Character"

    def get(
        self, key: Any = None, default: Any = None, category: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        if (key, category) == ("desc", None):
            return profiles.description(self.obj.id) or default
        return super().get(key, default, category, *args, **kwargs)

    def add(self, key: Any, value: Any, category: Any = None, *args: Any, **kwargs: Any) -> None:
        if (key, category) == ("desc", None):
            profiles.set_description(
                self.obj.id, Prose(capped(clean(str(value or "")), PROSE_CAP, "The description"))
            )
        else:
            super().add(key, value, category, *args, **kwargs)

    def remove(self, key: Any = None, category: Any = None, *args: Any, **kwargs: Any) -> None:
        if (key, category) == ("desc", None):
            self.add("desc", "")
        else:
            super().remove(key, category, *args, **kwargs)


class Character(DefaultCharacter):
    """Someone's character. Their sheets and profile are rows of the world's, reached through handlers."""

    id: int
    db_account_id: int | None

    @lazy_property
    def sheets(self) -> SheetHandler:
        return SheetHandler(self.id)

    @lazy_property
    def attributes(self) -> AttributeHandler:
        return _Attributes(self, ModelAttributeBackend)

    @property
    def person(self) -> Player:
        return Player(self.id, self.db_key, self.db_account_id or 0)

    def get_cmdsets(self, caller: Any, current: CmdSet, **kwargs: Any) -> tuple[CmdSet, list[CmdSet]]:
        """The everyday verbs, those of a conflict that follows them, their scene's, and their conflict's in it."""
        cmdsets, room = [verbs.shared(verbs.PLAYER)], self.location
        if scene := scenes.find_current(self.id):
            cmdsets += (verbs.of_ruleset(each.ruleset, 1) for each in scenes.following(self.id, scene))
            cmdsets += [verbs.of_ruleset(scene.ruleset, 2)] if scene.ruleset else []
            cmdsets += (
                [verbs.of_ruleset(seated.ruleset, 3)] if (seated := seats.at(self.id, scene.place)) else []
            )
        nearby = room and (verbs.added_to(room) or room.contents_get(content_type="object") or self.contents)
        return verbs.SOMETHING_NEARBY if nearby else verbs.NOTHING_NEARBY, cmdsets + verbs.added_to(self)

    def at_pre_puppet(self, account: Any, session: Any = None, **kwargs: Any) -> None:
        if self.location is None:
            last = rooms.last_room(self.id)
            is_kept_out = (
                last and places.is_closed_to(last, self.id) and not account.check_permstring("Admin")
            )
            self.location = rooms.lookup(last if last and not is_kept_out else rooms.lobby())

    def at_post_puppet(self, **kwargs: Any) -> None:
        """Do nothing. `Account.enter` does the greeting, since it knows which connection to greet."""

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **kwargs: Any) -> None:
        if session:
            with log_errors("Noting that a connection has gone"):
                arrivals.put_down(self.person, session)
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
        """Do nothing. `at_post_move` tells the room, along with everything else that an arrival sets off."""

    def at_post_move(self, source_location: Any, move_type: str = "move", **kwargs: Any) -> None:
        with log_errors("An arrival"):
            origin = source_location.id if source_location else None
            arrivals.arrived(self.person, origin, by_choice=move_type != rooms.FORCED)

    def at_rename(self, oldname: str, newname: str) -> None:
        """Carry a change of `key` into the profile, the sheets and any conflict. A name that is taken is refused."""
        profile = Profile.objects.filter(pk=self.id).first()
        if profile and profile.name != newname:
            try:
                names.rename(lookup.person(profile), newname)
            except Refusal:
                self.key = oldname
                raise
        elif self.sessions.count():
            client_state.send_state(self.person)
            for session in self.sessions.all():
                session.set_preferences({"CHARACTER": newname})

    def at_object_delete(self) -> bool:
        accounts.forget_character(self.id, self.db_key)
        for session in self.sessions.all():
            session.sessionhandler.disconnect(session, "That character has been deleted.")
        return True

    def clear_contents(self) -> None:
        """Delete whatever a plugin gave them to carry. Evennia would log an error on finding no default home."""
        for each in self.contents:
            each.delete()
