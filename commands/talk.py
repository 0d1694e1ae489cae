"""Speaking in a room."""

from commands.base import Command
from game.text import words
from world.roleplay import speech


class _Speech(Command):
    """All that follows the verb is the player's own, even a leading slash."""

    help_category = "talk"

    def parse(self) -> None:
        self.switch, self.text = "", self.args.strip()


class CmdSay(_Speech):
    """Speak aloud.

    Usage:
      say <text>    %r starts a new line and %t is a tab.
      "<text>    The same.

    Example:
      "Is anybody there?
    """

    key = "say"
    aliases = ['"']

    def run(self) -> None:
        closes_the_shorthand = self.cmdname == '"' and sum(map(self.text.count, '"“”')) % 2
        typed = self.text.removesuffix('"').removesuffix("”") if closes_the_shorthand else self.text
        speech.say(self.who, self.scene, words(typed, "say Hello."))


class CmdPose(_Speech):
    """Act, starting with your name.

    Usage:
      pose <text>    %r starts a new line and %t is a tab.
      :<text>    The same.
      ;<text>    With no space after your name.

    In a rocket room a pose can be challenged like a narration. Unchallenged, it is only a pose.

    Example:
      :shakes the rain off her hat.
      ;'s hat drips.
    """

    key = "pose"
    aliases = [":", ";", "emote", "semipose"]

    def run(self) -> None:
        typed, space = self.text, self.cmdname not in (";", "semipose")
        if self.args.lower().startswith("/nospace "):
            typed, space = self.text.partition(" ")[2], False
        speech.pose(self.who, self.scene, words(typed, "pose waves."), space=space)


class CmdEmit(_Speech):
    r"""Describe something without starting with your name.

    Usage:
      emit <text>    Readers see who wrote it, in brackets.
      \<text>    The same.

    Example:
      emit Rain hammers the roof.
    """

    key = "emit"
    aliases = ["\\"]

    def run(self) -> None:
        typed = self.text.removeprefix("\\") if self.cmdname == "\\" else self.text
        speech.emit(self.who, self.scene, words(typed, "emit Rain hammers the roof."))


class CmdOoc(_Speech):
    """Make an aside to the room, out of character.

    Usage:
      ooc <text>    Asides are never logged or challenged.
      ooc :<text>    As a pose.

    Example:
      ooc Back in five.
    """

    key = "ooc"

    def run(self) -> None:
        speech.aside(self.who, self.scene, words(self.text, "ooc Back in five."))
