"""Details, hidden exits, zones, and rooms that players keep."""

from commands import parsing
from commands.base import Command
from commands.building import BuilderCommand
from game.places import detail_names, zone_name
from game.screen import Line, notice
from game.text import bare
from world.building import details, exits, homes, ownership, screens, zoning
from world.characters import lookup
from world.stage import places, rooms
from world.stage.rooms import RoomInfo


class CmdDetail(Command):
    """Add things to look at to a room that you build, or that has been handed to you.

    Usage:
      detail    List those here.
      detail/set <room>/<name>[;alias] = <text>    Add one, or replace it.
      detail/remove <room>/<name>    Remove one.

    Example:
      detail/set here/portrait;painting = Her eyes have been cut out.
    """

    key = "detail"
    aliases = ["details"]
    help_category = "building"

    def run(self) -> None:
        if self.has_equals:
            self.on_set()
            return
        found = places.details(self.scene.room)
        self.show(
            *[Line(each.text, label=each.name) for each in found] or [notice("There are no details here.")]
        )

    def on_set(self) -> None:
        room, name = self._target(self.both()[0])
        self.reply(details.describe(self.who, room, detail_names(name), parsing.description(self.right)))

    def on_remove(self) -> None:
        self.reply(details.remove(self.who, *self._target(self.needed())))

    on_delete = on_remove

    def _target(self, typed: str) -> tuple[RoomInfo, str]:
        room, _, name = typed.rpartition("/")
        return ownership.room_to_describe(self.who, room), name


class CmdConceal(BuilderCommand):
    """Hide an exit from 'look' and from maps. Whoever types its whole name can still take it.

    Usage:
      conceal <exit>    To stop them too, 'lock' it.
      reveal <exit>    Show it again.
    """

    key = "conceal"
    aliases = ["reveal"]

    def run(self) -> None:
        way = exits.own_exit(self.who, self.needed())
        self.reply(exits.hide_exit(self.who, way, is_hidden=self.cmdname == "conceal"))


class CmdZone(BuilderCommand):
    """Group rooms, so that one trigger can serve them all. See 'help triggers zones'.

    Usage:
      zone [page]    List the zones.
      zone <room> = <name>    Put a room in one, or in 'none'.

    Example:
      zone here = boat-deck
    """

    key = "zone"
    aliases = ["zones"]

    def run(self) -> None:
        if not self.has_equals:
            self.show(*screens.zone_list(parsing.page_number(self.text)))
            return
        room, name = self.both()
        self.reply(zoning.put_in(self.who, self.room(room), "" if bare(name) == "none" else zone_name(name)))


class CmdRoom(Command):
    """Say who may enter a room that staff have handed to you. Stand in it first.

    Usage:
      room    See who keeps this one.
      room/allow <name>    Let someone in. The room is then closed to others.
      room/deny <name>    Keep them out again. If they are here, they go to the lobby.
      room/close    Let only your guests in.
      room/open    Let anyone in.
      room/give <room> = <name>    Staff: hand a room to a player, or to 'none'.

    Staff can always enter. You can describe it with 'desc here' and 'detail'.
    """

    key = "room"
    help_category = "building"

    @property
    def _here(self) -> RoomInfo:
        return rooms.room_of(self.who.id)

    def run(self) -> None:
        self.show(*screens.kept_room(self.who, self._here))

    def on_allow(self) -> None:
        self.reply(homes.allow(self.who, self._here, lookup.find(self.text, self.who)))

    def on_deny(self) -> None:
        self.reply(homes.deny(self.who, self._here, lookup.find(self.text, self.who)))

    def on_close(self) -> None:
        self.reply(homes.set_closed(self.who, self._here, is_closed=True))

    def on_open(self) -> None:
        self.reply(homes.set_closed(self.who, self._here, is_closed=False))

    def on_give(self) -> None:
        self.staff_only()
        room, name = self.both()
        keeper = None if bare(name) == "none" else lookup.find(name, self.who)
        self.reply(homes.hand_to(self.who, ownership.find_room(self.who, room), keeper))
