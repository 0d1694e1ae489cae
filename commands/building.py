"""Builders' verbs, in Evennia's syntax.

Evennia's own `dig`, `open` and `link` check no ownership, and let the builder name any Python class to import.
"""

from commands import parsing, room_verbs
from commands.base import BUILDERS, Command
from game.names import candidates, choose, pick
from game.places import MOST_DIFFICULTY, OPPOSITE, SHORT
from game.registry import RULESETS
from game.text import bare, number, sentence
from world.building import digging, exits, ownership, partners, screens
from world.characters import lookup
from world.characters.partners import in_room
from world.models import Partner
from world.staff import moderation
from world.stage import accounts, places, rooms
from world.stage.rooms import RoomInfo


class BuilderCommand(Command):
    locks = BUILDERS
    help_category = "building"

    def exits(self, typed: str) -> list[str]:
        names = [each for each in typed.split(",") if each.strip()]
        if len(names) > 2:
            raise self.usage("Name one exit there and at most one back.")
        return names

    def exit_names(self, typed: str) -> list[list[str]]:
        """The names and aliases of an exit there, and perhaps one back, from `trapdoor;td, ladder`."""
        return [each.split(";") for each in self.exits(typed)]

    def room(self, typed: str = "here") -> RoomInfo:
        """The room that was named, if it is this builder's to change."""
        return ownership.own_room(self.who, typed)

    def warn_if_hidden(self, typed: str) -> None:
        """Say which of some exits' names and aliases are verbs of the game's."""
        for name in map(str.strip, typed.replace(",", ";").split(";")):
            if caution := room_verbs.exit_caution(name):
                self.reply(caution)


class CmdDig(BuilderCommand):
    """Make a room of your own. It plays the same ruleset as this one.

    Usage:
      dig <room>    With no exits yet.
      dig <room> = <exit>[;alias], <exit back>[;alias]    Joined to this room, which must be yours to change.
      dig/teleport <room> [= <exits>]    And go there.

    Example:
      dig Cellar = trapdoor;td, ladder
    """

    key = "dig"

    def run(self) -> None:
        self._dig()

    def on_teleport(self) -> None:
        rooms.teleport(self.who.id, self._dig().id)

    def _dig(self) -> RoomInfo:
        name = (self.left or self.needed()).partition(";")[0]
        room, said = digging.dig_room(self.who, rooms.room_of(self.who.id), name, self.exit_names(self.right))
        self.reply(said)
        self.warn_if_hidden(self.right)
        return room


class CmdTunnel(BuilderCommand):
    """Dig in a compass direction, with exits both ways.

    Usage:
      tunnel <direction> = <room>    n, ne, e, se, s, sw, w, nw, u, d, i or o.

    Example:
      tunnel w = Tram Depot
    """

    key = "tunnel"

    def run(self) -> None:
        typed, name = self.both()
        long = {short: name for name, short in SHORT.items()} | {name: name for name in SHORT}
        way = long[choose(typed, long, "direction")]
        both_ways = [(each, SHORT[each]) for each in (way, OPPOSITE[way])]
        self.reply(
            digging.dig_room(self.who, rooms.room_of(self.who.id), name.partition(";")[0], both_ways)[1]
        )


class CmdOpen(BuilderCommand):
    """Make an exit from here to another room of yours, or to the lobby.

    Usage:
      open <exit>[;alias][, <exit back>] = <room>    A room is a name or a #number.
      open <exit>[;alias] = <room>, <exit back>    The same, as on a MUSH.
      open <exit>[;alias]    One to 'link' later.

    Example:
      open chute = The Lobby
    """

    key = "open"

    def run(self) -> None:
        if not self.has_equals:
            self._open_unlinked()
            return
        names, room = self.both()
        if "," in room and "," not in names and not digging.is_room(room):
            room, _, back = room.rpartition(",")
            names = f"{names},{back}"
        self.reply(
            exits.join(
                self.who,
                self.room(),
                ownership.find_room(self.who, room),
                self.exit_names(names) or [[names]],
            )
        )
        self.warn_if_hidden(names)

    def _open_unlinked(self) -> None:
        if not self.leave_to_room():  # a builder who types a room's "open door" is playing
            self.reply(exits.open_unlinked(self.who, self.room(), self.needed().split(";")))
            self.warn_if_hidden(self.text)


class CmdLink(BuilderCommand):
    """Point an exit at another room.

    Usage:
      link <exit> = <room>    One of yours, or the lobby.
    """

    key = "link"

    def run(self) -> None:
        name, room = self.both()
        self.reply(
            exits.redirect(self.who, exits.own_exit(self.who, name), ownership.find_room(self.who, room))
        )


class CmdLock(BuilderCommand):
    """Lock or unlock an exit.

    Usage:
      lock <exit>    Nobody walks through. 'home' still works.
      lock <exit> = <condition>    Only those who meet it do. It is a trigger's condition: see 'help triggers'.
      unlock <exit>    Open it again.

    Example:
      lock vault = holds "Brass Key" or role is staff
    """

    key = "lock"
    aliases = ["unlock"]

    def run(self) -> None:
        is_locking = self.cmdname == "lock"
        name, condition = self.both() if self.has_equals and is_locking else (self.needed(), "")
        way = exits.own_exit(self.who, name)
        self.reply(exits.lock_exit(self.who, way, locked=is_locking, condition=sentence(condition)))


class CmdName(BuilderCommand):
    """Rename a room or an exit.

    Usage:
      name <room> = <name>    Use 'here' for this one.
      name <exit> = <name>[;alias]    The aliases replace the old ones.
    """

    key = "name"

    def run(self) -> None:
        target, name = self.both()
        if exits.is_exit(self.who, target):
            self.reply(exits.rename_exit(self.who, exits.own_exit(self.who, target), name.split(";")))
            self.warn_if_hidden(name)
        else:
            self.reply(digging.rename_room(self.who, self.room(target), name))


class CmdDestroy(BuilderCommand):
    """Destroy an exit or a room.

    Usage:
      destroy <exit>    At once.
      destroy/force <room>    With its triggers and every exit to it. Anyone in it goes to the lobby.
      destroy/force <name>    Staff: delete a character. Their conflict is cancelled, and their history stays.
    """

    key = "destroy"
    aliases = ["unlink"]

    def run(self) -> None:
        self._destroy(sure=False)

    def on_force(self) -> None:
        self._destroy(sure=True)

    def _destroy(self, *, sure: bool) -> None:
        who, target = self.who, self.needed()
        if exits.is_exit(who, target):
            self.reply(exits.destroy_exit(who, exits.own_exit(who, target)))
        elif accounts.is_staff(who) and lookup.named(target) and not digging.is_room(target):
            self.reply(moderation.delete(who, lookup.find(target), sure=sure))
        else:
            self.reply(digging.destroy_room(who, self.room(target), sure=sure))


class CmdTeleport(BuilderCommand):
    """Go straight to a room of yours.

    Usage:
      teleport <room>    Staff can go anywhere.
      teleport <name> = <room>    Staff: bring someone.
    """

    key = "teleport"
    aliases = ["tel"]

    def run(self) -> None:
        traveller = lookup.find(self.left, self.who) if self.has_equals else self.who
        ownership.send_to(self.who, traveller, ownership.find_room(self.who, self.right or self.needed()))


class CmdRooms(BuilderCommand):
    """List rooms, with their numbers.

    Usage:
      rooms [words] [= <page>]    Those with the words in their name.
    """

    key = "rooms"
    aliases = ["find"]

    def run(self) -> None:
        self.show(*screens.listing(self.who, self.left, parsing.page_number(self.right)))


class CmdExamine(BuilderCommand):
    """See how a room of yours is built. For anything else, and for players, it is 'look'.

    Usage:
      examine [room]    Its builders, exits, partners, triggers, flags and delays.
    """

    key = "examine"
    aliases = ["ex"]

    def run(self) -> None:
        names = (name for each in places.details(self.scene.room) for name in (each.name, *each.aliases))
        if candidates(self.text, names):
            self.session.execute_cmd(f"look {self.text}")
        else:
            self.show(*screens.construction(self.room(self.text)))


class CmdRuleset(BuilderCommand):
    """Choose which game a room plays.

    Usage:
      ruleset <room> = <name>    rocket, office, feegle or none.

    Example:
      ruleset here = rocket
    """

    key = "ruleset"

    def run(self) -> None:
        target, name = self.both()
        room, rules = self.room(target), RULESETS.get(choose(name, [*RULESETS, "none"], "ruleset"))
        self.reply(digging.change_ruleset(self.who, room, rules))


class CmdDifficulty(BuilderCommand):
    """Set the Wailey that the house rolls in a room.

    Usage:
      difficulty <room> = <dice>    1 to 12, or 'default'. In a feegle room, 'wailey here = <dice>' works too.

    Example:
      difficulty here = 6
    """

    key = "difficulty"

    def run(self) -> None:
        target, typed = self.both()
        room = self.room(target)
        dice = (
            None
            if bare(typed) == "default"
            else number(typed, 1, MOST_DIFFICULTY, "Unless it is 'default', the Wailey")
        )
        self.reply(digging.change_difficulty(self.who, room, dice))


class CmdShare(BuilderCommand):
    """Let another builder change a room that you own.

    Usage:
      share <room> = <name>    Staff can give any room.
      unshare <room> = <name>    Take it back.
    """

    key = "share"
    aliases = ["unshare"]

    def run(self) -> None:
        room, name = self.both()
        other = lookup.find(name, self.who)
        self.reply(ownership.set_shared(self.who, self.room(room), other, shared=self.cmdname == "share"))


class CmdPartner(BuilderCommand):
    """Place a sparring partner in this room.

    Usage:
      partner/add <name> = <template>    'chargen' lists the templates.
      partner/claim <name> = <text>    In a rocket room, what they claim.
      partner/desc <name> = <text>    What players see when they look.
      partner/remove <name>    Bouts under way play out.

    Example:
      partner/add Old Tom = bruiser
    """

    key = "partner"

    def on_add(self) -> None:
        self.reply(partners.place_partner(self.who, self.room(), *self.both()))

    def on_claim(self) -> None:
        text = sentence(self.right, "The claim")
        self.reply(partners.edit_partner(self.who, self.room(), self._partner(self.left), "claim", text))

    def on_desc(self) -> None:
        text = sentence(self.right, "The description")
        self.reply(
            partners.edit_partner(self.who, self.room(), self._partner(self.left), "description", text)
        )

    def on_remove(self) -> None:
        self.reply(partners.remove_partner(self.who, self.room(), self._partner(self.needed())))

    def _partner(self, typed: str) -> Partner:
        return pick(typed, in_room(self.room().id), lambda each: each.name, "sparring partner here")
