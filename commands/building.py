"""Builders' verbs, in Evennia's syntax.

Evennia's own `dig`, `open` and `link` check no ownership, and let the builder name any Python class to import.
"""

import re

from commands.base import BUILDERS, Command
from commands.manual.index import is_game_verb
from game.names import choose
from game.screen import Hint
from world.building import digging, exits, owning, partners, survey
from world.characters import lookup
from world.staff import moderation
from world.stage import accounts, rooms

_COMPASS = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
}
_OPPOSITE = _COMPASS | {back: there for there, back in _COMPASS.items()}
_SHORT = {name: name[0] + (name[5] if len(name) > 6 else "") for name in _OPPOSITE}


class BuilderCommand(Command):
    locks = BUILDERS
    help_category = "building"

    def exits(self, typed: str) -> list[str]:
        names = [each for each in typed.split(",") if each.strip()]
        if len(names) > 2:
            raise self.usage("Name one exit there and at most one back.")
        return names

    def warn_if_hidden(self, typed: str) -> None:
        """Of some exits' names and aliases."""
        for name in filter(is_game_verb, map(str.strip, re.split("[,;]", typed))):
            self.show(
                Hint(
                    f"go {name}",
                    f"'{name}' is a verb of the game's, so players must type this for that exit.",
                )
            )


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
        self.reply(digging.dig(self.who, self.left or self.needed(), self.exits(self.right))[1])
        self.warn_if_hidden(self.right)

    def on_teleport(self) -> None:
        place, said = digging.dig(self.who, self.left or self.needed(), self.exits(self.right))
        self.reply(said)
        self.warn_if_hidden(self.right)
        rooms.teleport(self.who.id, place.id)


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
        long = {short: name for name, short in _SHORT.items()} | {name: name for name in _SHORT}
        way = long[choose(typed, long, "direction")]
        self.reply(
            digging.dig(self.who, name, [f"{each};{_SHORT[each]}" for each in (way, _OPPOSITE[way])])[1]
        )


class CmdOpen(BuilderCommand):
    """Make an exit from here to another room of yours, or to the lobby.

    Usage:
      open <exit>[;alias][, <exit back>] = <room>    A room is a name or a #number.

    Example:
      open chute = The Lobby
    """

    key = "open"

    def run(self) -> None:
        names, room = self.both()
        self.reply(exits.open_exit(self.who, self.exits(names) or [names], room))
        self.warn_if_hidden(names)


class CmdLink(BuilderCommand):
    """Point an exit at another room.

    Usage:
      link <exit> = <room>    One of yours, or the lobby.
    """

    key = "link"

    def run(self) -> None:
        self.reply(exits.link(self.who, *self.both()))


class CmdLock(BuilderCommand):
    """Lock or unlock an exit, as a trigger would.

    Usage:
      lock <exit>    Nobody walks through. 'home' still works.
      unlock <exit>    Open it again.
    """

    key = "lock"
    aliases = ["unlock"]

    def run(self) -> None:
        self.reply(exits.set_locked(self.who, self.needed(), locked=self.cmdname == "lock"))


class CmdName(BuilderCommand):
    """Rename a room or an exit.

    Usage:
      name <room> = <name>    Use 'here' for this one.
      name <exit> = <name>[;alias]    The aliases replace the old ones.
    """

    key = "name"

    def run(self) -> None:
        an_exit = exits.is_exit(self.who, self.left)
        self.reply(digging.rename(self.who, *self.both()))
        self.warn_if_hidden(self.right if an_exit else "")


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
        if accounts.is_staff(who) and lookup.named(target) and not digging.is_built(who, target):
            self.reply(moderation.delete(who, lookup.find(target), sure=sure))
        else:
            self.reply(digging.destroy(who, target, sure=sure))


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
        owning.teleport(self.who, traveller, self.right or self.needed())


class CmdRooms(BuilderCommand):
    """List rooms, with their numbers.

    Usage:
      rooms [words]    Those with the words in their name.
    """

    key = "rooms"
    aliases = ["find"]

    def run(self) -> None:
        self.show(*survey.listing(self.who, self.text))


class CmdExamine(BuilderCommand):
    """See how a room of yours is built. Characters cannot be examined.

    Usage:
      examine [room]    Its builders, exits, partners, triggers, flags and delays.
    """

    key = "examine"
    aliases = ["ex"]

    def run(self) -> None:
        self.show(*survey.examine(self.who, self.text))


class CmdRuleset(BuilderCommand):
    """Choose which game a room plays.

    Usage:
      ruleset <room> = <name>    rocket, office, feegle or none.

    Example:
      ruleset here = rocket
    """

    key = "ruleset"

    def run(self) -> None:
        self.reply(digging.set_ruleset(self.who, *self.both()))


class CmdDifficulty(BuilderCommand):
    """Set the Wailey that the house rolls in a room.

    Usage:
      difficulty <room> = <dice>    1 to 12, or 'default'. In a feegle room, 'wailey here = <dice>' works too.

    Example:
      difficulty here = 6
    """

    key = "difficulty"

    def run(self) -> None:
        self.reply(digging.set_difficulty(self.who, *self.both()))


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
        self.reply(owning.share(self.who, room, lookup.find(name, self.who), shared=self.cmdname == "share"))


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
        self.reply(partners.add_partner(self.who, *self.both()))

    def on_claim(self) -> None:
        self.reply(partners.change_partner(self.who, self.left, "claim", self.right))

    def on_desc(self) -> None:
        self.reply(partners.change_partner(self.who, self.left, "description", self.right))

    def on_remove(self) -> None:
        self.reply(partners.change_partner(self.who, self.needed(), "remove"))
