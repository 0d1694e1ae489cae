"""Finding people, and talking to them wherever they are."""

from commands.base import Command
from game.names import choose
from game.text import SENTENCE_CAP, capped, prose
from world.characters import profiles
from world.characters import screens as character_screens
from world.presence import screens


class CmdWho(Command):
    """See who is connected.

    Usage:
      who    It works before login too.
    """

    key = "who"
    help_category = "people"

    def run(self) -> None:
        self.show(*screens.who(logged_in=bool(self.session.puppet)))


class CmdWhere(Command):
    """See which rooms people are in.

    Usage:
      where    With the ruleset that each room plays.
    """

    key = "where"
    help_category = "people"

    def run(self) -> None:
        self.show(*screens.where())


class CmdFinger(Command):
    """Read a character's profile and roleplay preferences, or write your own.

    Usage:
      finger [name]    Yours, unless you name someone.
      finger/set <field> = <text>    The fields: pronouns, about, hooks, times, likes, limits. No text clears one.

    Profiles also appear on the web site.

    Example:
      finger/set limits = No harm to animals.
    """

    key = "finger"
    aliases = ["profile"]
    help_category = "people"

    def run(self) -> None:
        self.show(*character_screens.finger(self.who, self.named_or_self()))

    def on_set(self) -> None:
        if not self.has_equals:
            raise self.usage()
        field = choose(self.left, profiles.FIELDS, "profile field")
        label = profiles.FIELDS[field]
        profiles.fill_in(self.who, field, prose(capped(self.right, SENTENCE_CAP, label)))
        self.reply(f"{label} is {'set' if self.right else 'cleared'}. Type 'finger' to see your profile.")
