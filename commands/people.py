"""Finding people, and talking to them wherever they are."""

from commands.base import Command
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.screen import title
from game.text import SENTENCE_CAP, capped, prose, words
from world.characters import lookup, profiles
from world.characters import screens as character_screens
from world.comms import channel, pages
from world.comms import screens as comms_screens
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


class CmdPage(Command):
    """Send a private message to someone who is connected.

    Usage:
      page <name>, ... = <text>    Start the text with : to pose.
      page <text>    To whoever you last paged.
      page/reply <text>    To whoever last paged you. So does 'reply <text>'.
      page/recall    Your last twenty pages since the game started.

    Example:
      page Bob = Fancy a scene?
    """

    key = "page"
    aliases = ["p", "tell", "pm", "reply", "r"]
    help_category = "people"

    def run(self) -> None:
        if self.cmdname in ("reply", "r"):
            self.on_reply()
        elif self.has_equals:
            self._page(
                lookup.find_all(self.left, self.who) if self.left else pages.last_partners(self.who),
                self.right,
            )
        elif named := lookup.named(self.needed().split()[0]):
            # Guessing wrong would send private words to the wrong person.
            raise Refusal(
                f"To page {named.text}, type 'page {named.text} = <text>'. For your last partner, 'page = <text>'."
            )
        else:
            self._page(pages.last_partners(self.who), self.text)

    def on_reply(self) -> None:
        self._page(pages.last_senders(self.who), self.text)

    def on_recall(self) -> None:
        self.show(title("Recent pages"), *pages.pages_of(self.who))

    def _page(self, recipients: list[Person], typed: str) -> None:
        pages.send(self.who, recipients, words(typed, "page Bob = Hello."))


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
            self.show(*comms_screens.channel_recall(self.who))

    def on_on(self) -> None:
        channel.listen(self.who, on=True)
        self.reply("You hear the public channel.")

    def on_off(self) -> None:
        channel.listen(self.who, on=False)
        self.reply("You no longer hear the public channel. Type 'pub/on' to come back.")
