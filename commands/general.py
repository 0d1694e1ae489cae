"""Looking, moving and leaving."""

from commands import parsing
from commands.base import Command
from game.clock import date
from game.conflict import Person
from game.names import candidates, check_is_name, choose
from game.screen import Block, Line, notice
from game.text import bare, prose
from world.building import digging, exits, ownership
from world.characters import lookup, profiles
from world.core import clock
from world.presence import accounts, arrivals, looking
from world.roleplay import focus, npcs, scenes
from world.roleplay import screens as scene_screens
from world.roleplay.scenes import Scene
from world.stage import accounts as stage
from world.stage import rooms


def _look_at(who: Person, scene: Scene, typed: str) -> list[Block]:
    """Whatever a name means here. Someone in the scene comes before an exit or an object."""
    if bare(typed) in ("", "here"):
        return looking.around(who, scene)
    if bare(typed) == "me":
        return looking.at_character(who, scene, who)
    named, things = (
        ({}, {}) if scene.id else (rooms.exits_by_name(scene.room, who.id), rooms.things(scene.room))
    )
    near = [each.name for each in scene.people()] + [each.name for each in scene.partners()]
    sights = looking.sights(who, scene)
    if (found := candidates(typed.removeprefix("the "), [*sights, *named, *things, *near])) and not set(
        found
    ) & set(near):
        if found[0] in sights:
            return sights[found[0]]
        return (
            looking.at_exit(named[found[0]])
            if found[0] in named
            else looking.at_thing(found[0], things[found[0]])
        )
    if npc := npcs.known(who, scene, typed):
        return scene_screens.npc(npc)
    return looking.at_character(who, scene, scenes.find_in(scene, typed, who))


class CmdLook(Command):
    """See the room, or someone in it.

    Usage:
      look    The room, who is here and the ways out.
      look <name>    A character, a detail, an exit or a token of yours.
    """

    key = "look"
    aliases = ["l"]
    is_often_capitalised = True

    def run(self) -> None:
        self.show(*_look_at(self.who, self.scene, self.text.removeprefix("at ")))
        if not self.text and not self.scene.id:
            focus.note_room(self.session)


class CmdGo(Command):
    """Take an exit. Typing the exit's name alone does the same.

    Usage:
      go <exit>    The start of its name is enough.
    """

    key = "go"

    def run(self) -> None:
        here = rooms.room_of(self.who.id).id
        if way := rooms.exit_typed(here, self.text):
            arrivals.walk(self.who, way)
            return
        named = rooms.exits_by_name(here, self.who.id)
        meant = choose(check_is_name(self.text, "exit"), named, "exit", [way.name for way in named.values()])
        arrivals.walk(self.who, named[meant])


class CmdHome(Command):
    """Return to the lobby from anywhere.

    Usage:
      home    An open conflict goes on, and you keep its verbs.
    """

    key = "home"

    def run(self) -> None:
        accounts.go_home(self.who)


class CmdThink(Command):
    """Echo text to yourself alone.

    Usage:
      think <text>    Handy for trying out %r and %t.

    Example:
      think First line.%r%tSecond line.
    """

    key = "think"
    is_often_capitalised = True

    def run(self) -> None:
        self.show(Line(prose(self.text), "prose"))


class CmdTime(Command):
    """See the game clock.

    Usage:
      time    The game date, and how fast it runs.

    Recovery and locks run on game time, even while you are away. Deadlines in a conflict run on real time.
    """

    key = "time"

    def run(self) -> None:
        state = clock.message()
        speed = state.speed
        pace = {0.0: "is paused", 1.0: "keeps pace with real time"}.get(
            speed, f"runs at {speed:.10g} times real time"
        )
        self.send(state)
        self.show(
            notice(
                f"It is {date(state.now)}. The game clock {pace}. Outside, it is {clock.stamp(clock.wall())}."
            )
        )


class CmdQuit(Command):
    """Disconnect.

    Usage:
      quit    An open conflict goes on by its defaults, and you read the result when you return.
    """

    key = "quit"
    aliases = ["logout"]
    help_category = "account"

    def run(self) -> None:
        self.session.sessionhandler.disconnect(self.session, "Goodbye.")


class CmdDesc(Command):
    """Write the description that others see when they look at you.

    Usage:
      desc me = <text>    %r starts a new line.
      desc [name]    Read yours, or another's.
      desc here = <text>    Describe a room that you build or keep.
      desc <exit> = <text>    Builders: what 'look <exit>' shows.

    Example:
      desc me = Tall, and wet from the rain.
    """

    key = "desc"
    aliases = ["describe", "setdesc"]
    help_category = "character"

    def run(self) -> None:
        if not self.has_equals and self._is_a_name(self.text or "me"):
            self.show(*_look_at(self.who, self.scene, self.text or "me"))
            return
        target, text = (self.left or "me", self.right) if self.has_equals else ("me", self.text)
        if bare(target) in ("me", bare(self.who.name)):
            profiles.set_description(self.who.id, prose(text, "The description"))
            self.reply("Your description is set. Type 'look me' to read it.")
        elif (
            stage.role(self.who.account) != "player"
            and exits.is_exit(self.who, target)
            and not digging.is_room(target)
        ):
            self.reply(
                exits.describe_exit(self.who, exits.own_exit(self.who, target), parsing.description(text))
            )
        else:
            self.reply(
                digging.describe_room(
                    self.who, ownership.room_to_describe(self.who, target), parsing.description(text)
                )
            )

    def _is_a_name(self, typed: str) -> bool:
        """Whether words with no = are the whole name of something, and so no description."""
        is_someone = lookup.named(typed) or npcs.named(typed)
        return bool(bare(typed) in ("me", "here") or is_someone or exits.is_exit(self.who, typed))
