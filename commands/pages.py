"""Private messages, wherever people are."""

from commands import parsing
from commands.base import Command
from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, notice
from game.text import bare, listed
from world.characters import lookup
from world.pages import pages, screens
from world.pages.actions import SendPage


class CmdPage(Command):
    """Send a private message. It waits for anyone who is not connected.

    Usage:
      page <name>, ... = <text>    Start the text with : to pose.
      page <text>    To whoever you last paged.
      page    See who that is.
      page/reply <text>    To whoever last paged you. So does 'reply <text>'.
      page/recall [name] [= <page>]    Your pages of the last 30 days. So does 'page/last'.
      page/new    Read on in those that waited for you.

    Example:
      page Bob = Fancy a scene?
    """

    key = "page"
    aliases = ["p", "tell", "pm", "reply", "r"]
    help_category = "people"
    favoured = ("reply", "recall", "last")
    is_often_capitalised = True

    def run(self) -> None:
        if self.cmdname in ("reply", "r"):
            self.on_reply()
        elif self.has_equals and self.left:
            self._page_by_name()
        elif self.has_equals:
            self._page(pages.last_partners(self.who), self.right)
        elif not self.text:
            if not (last := pages.last_partners(self.who)):
                raise self.usage()
            self.reply(f"A page with no name would go to {listed(each.name for each in last)}.")
        elif self.raw_string.startswith("+") and self.cmdname == "p":
            raise Refusal(
                "That could be a page or a channel. Type 'page <text>', or the channel's whole alias."
            )
        elif name := lookup.name_at_start(self.text):
            # Guessing wrong would send private words to the wrong person.
            raise Refusal(
                f"To page {name}, type 'page {name} = <text>'. For your last partner, 'page = <text>'."
            )
        else:
            self._page(pages.last_partners(self.who), self.text)

    def _page_by_name(self) -> None:
        try:
            self.do(SendPage(self.left, self.right))
        except Refusal as refusal:
            if refusal.field == "to" and (last := pages.last_partners(self.who)):
                names = listed(each.name for each in last)
                refusal.more.append(
                    Hint("page = <text>", f"Page {names} again, with words that have an = in them.")
                )
            raise

    def on_reply(self) -> None:
        if self.has_equals and (name := lookup.name_at_start(self.left)):
            raise Refusal(f"A reply takes no name, so nothing was sent. Type 'page {name} = <text>'.")
        self._page(pages.last_senders(self.who), self.text)

    def on_recall(self) -> None:
        name, page = ("", self.left) if bare(self.left).isdigit() else (self.left, self.right)
        other = lookup.find_to_read(name, self.who) if name else None
        self.show(*screens.recall(self.who, other, parsing.page_number(page)))

    on_last = on_list = on_review = on_history = on_recall

    def on_new(self) -> None:
        self.show(*screens.waiting(*pages.take_waiting(self.who)) or [notice("No pages are waiting.")])

    def _page(self, recipients: list[Player], typed: str) -> None:
        self.do(SendPage(text=typed, others=[each.id for each in recipients]))
