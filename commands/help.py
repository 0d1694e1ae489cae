"""In-game help."""

from commands.base import Command
from commands.manual import index
from world.characters import sheets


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

    def run(self) -> None:
        character = self.session.puppet
        if self.text:
            self.show(
                *index.look_up(self.text, sheets.ruleset_in_play(character.id).name if character else "")
            )
        else:
            allowed = [
                each
                for each in index.commands()
                if each.is_for_everyone or (character and each.access(character))
            ]
            self.show(*index.overview(allowed))
