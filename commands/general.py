"""Looking, moving and leaving."""

from commands.base import Command
from game.clock import date
from game.names import choose
from game.screen import Line, notice
from game.text import bare, prose
from world.building import digging
from world.characters import profiles
from world.core import clock
from world.presence import accounts, looking
from world.stage import accounts as stage
from world.stage import notify, rooms


class CmdLook(Command):
    """See the room, or someone in it.

    Usage:
      look    The room, who is here and the ways out.
      look <name>    A character, a sparring partner or an exit.
    """

    key = "look"
    aliases = ["l"]

    def run(self) -> None:
        typed = self.text.removeprefix("at ")
        self.show(*(looking.room(self.who) if bare(typed) in ("", "here") else looking.at(self.who, typed)))


class CmdGo(Command):
    """Take an exit. Typing the exit's name alone does the same.

    Usage:
      go <exit>    The start of its name is enough.
    """

    key = "go"

    def run(self) -> None:
        named = rooms.exits_by_name(rooms.room_of(self.who.id).id)
        meant = choose(self.text, named, "exit", [way.name for way in named.values()])
        rooms.traverse(self.who.id, named[meant])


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
        state = clock.state()
        speed = state["speed"]
        pace = {0.0: "is paused", 1.0: "keeps pace with real time"}.get(
            speed, f"runs at {speed:.10g} times real time"
        )
        notify.push([self.who.id], "clock", state)
        self.show(
            notice(
                f"It is {date(state['now'])}. The game clock {pace}. Outside, it is {clock.stamp(clock.wall())}."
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
      desc here = <text>    Builders: describe a room of yours.
      desc <exit> = <text>    Builders: what 'look <exit>' shows.

    Example:
      desc me = Tall, and wet from the rain.
    """

    key = "desc"
    aliases = ["describe", "setdesc"]
    help_category = "character"

    def run(self) -> None:
        target, text = (self.left or "me", self.right) if self.has_equals else ("me", self.needed())
        if bare(target) in ("me", bare(self.who.name)):
            profiles.describe(self.who, text)
            self.reply("Your description is set. Type 'look me' to read it.")
        elif stage.role(self.who.account or 0) == "player":
            raise self.usage("You can describe only yourself.")
        else:
            self.reply(digging.describe(self.who, target, text))
