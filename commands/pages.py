"""Private messages, wherever people are."""

from commands.base import Command
from game.conflict import Person
from game.refusal import Refusal
from game.screen import title
from game.text import words
from world.characters import lookup
from world.comms import pages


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
