"""In-game help."""

from typing import Any

from commands.base import Command
from commands.manual import index
from world.roleplay import scenes


class CmdHelp(Command):
    """Read about a command or a topic.

    Usage:
      help    Every command and topic.
      help <command>    How to type it.
      help <topic> [section]    Part of the manual.

    Example:
      help start
      help rocket bidding
    """

    key = "help"
    aliases = ["?"]
    cmdset: Any

    def run(self) -> None:
        character, everywhere = self.session.puppet, index.commands()
        known = set(map(type, everywhere))
        nearby = [each for each in self.cmdset.commands if each.auto_help and type(each) not in known]
        if self.text:
            ruleset = scenes.ruleset_in_play(character.id).name if character else ""
            self.show(*index.look_up(self.text, ruleset, nearby))
        else:
            allowed = [
                each
                for each in (*everywhere, *nearby)
                if index.is_for_everyone(each) or (character and each.access(character))
            ]
            self.show(*index.overview(allowed))
