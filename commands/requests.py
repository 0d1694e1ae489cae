"""Requests and reports to staff."""

from commands import parsing
from commands.base import Command
from game.refusal import Refusal
from game.text import bare, identifier, words
from world.characters import lookup
from world.requests import actions, requests, screens


class CmdRequest(Command):
    """Ask staff for something, and read their answers.

    Usage:
      request    List yours. Staff see everyone's.
      request <subject> = <text>    Send one.
      request <number>    Read one.
      request/reply <number> = <text>    Add to it.
      request/close <number> [= <text>]    Close it.
      request/all [page]    List closed ones too.
      request/assign <number> [= <name>]    Staff: take one in hand, or give it to someone or to 'none'.
      request/note <number> = <text>    Staff: add a note that its author cannot read.
      request/mine [page]    Staff: list those in your hands.

    Example:
      request A new room = Could we have a pier?
    """

    key = "request"
    aliases = ["requests", "job", "jobs"]
    favoured = ("reply", "close", "all")
    help_category = "post"

    def run(self) -> None:
        if self.has_equals:
            self.do(actions.FileRequest(*self.both()))
        elif self.text and not bare(self.text).lstrip("#").isdigit():
            raise self.usage()
        elif self.text:
            self.on_read()
        else:
            self.on_list()

    def on_list(self) -> None:
        self.do(screens.RequestList("list", parsing.page_number(self.text)))

    def on_all(self) -> None:
        self.do(screens.RequestList("all", parsing.page_number(self.text)))

    def on_mine(self) -> None:
        self.staff_only()
        self.do(screens.RequestList("mine", parsing.page_number(self.text)))

    def on_read(self) -> None:
        self.do(screens.ReadRequest(self._number(), parsing.page_number(self.right)))

    def on_assign(self) -> None:
        self.staff_only()
        self.do(actions.AssignRequest(self._number(), self.right or "me"))

    on_claim = on_assign

    def on_comment(self) -> None:
        """Job systems differ on who reads a comment."""
        raise Refusal(
            "Say who is to read it: 'request/reply <number> = <text>' reaches its author and staff, and "
            "'request/note <number> = <text>' staff alone."
        )

    on_add = on_comment

    def on_note(self) -> None:
        self.staff_only()
        self.do(actions.AddPrivateNote(self._number(), self.both()[1]))

    on_discuss = on_note

    def on_reply(self) -> None:
        self.do(actions.AnswerRequest(self._number(), self.both()[1]))

    def on_close(self) -> None:
        self.do(actions.AnswerRequest(self._number(), self.right, closes=True))

    def _number(self) -> int:
        return identifier(self.left, "request")


class CmdReport(Command):
    """Tell staff about bad behaviour. The recent scene in this room is attached.

    Usage:
      report <name> = <what happened>    Their recent pages to you are attached too.
      report <what happened>    About nobody in particular.

    Only staff read it. See also 'block'.

    Example:
      report Bob = He will not take no for an answer.
    """

    key = "report"
    help_category = "post"

    def run(self) -> None:
        try:
            subject = lookup.find_to_read(self.left, self.who) if self.has_equals else None
        except Refusal:  # an = in their own words, or a misspelt name: staff should hear of it either way
            subject = None
        if subject:  # refuse part of an offline name, which might put a stranger's name on the report
            subject = lookup.find(self.left, self.who)
        text = words(
            self.both()[1] if subject else self.needed(), "report Bob = He will not take no for an answer."
        )
        self.show(actions.filed(requests.submit_report(self.who, self.scene, subject, text)))
