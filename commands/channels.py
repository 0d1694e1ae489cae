"""Channels."""

from commands.base import Command
from game.text import words
from world.comms import channel, chat_screens


class CmdChannel(Command):
    """Talk on the public channel, which is out of character and reaches everyone.

    Usage:
      pub <text>    Start the text with : to pose.
      pub    The last twenty lines.
      pub/off    Stop hearing it.
      pub/on    Come back.

    Example:
      pub Anyone for a heist?
    """

    key = "pub"
    aliases = ["public", "channel", "chat"]
    help_category = "people"

    def run(self) -> None:
        if self.text:
            channel.speak(self.who, words(self.text, "pub Hello, all."))
        else:
            self.show(*chat_screens.channel_recall(self.who))

    def on_on(self) -> None:
        channel.listen(self.who, on=True)
        self.reply("You hear the public channel.")

    def on_off(self) -> None:
        channel.listen(self.who, on=False)
        self.reply("You no longer hear the public channel. Type 'pub/on' to come back.")
