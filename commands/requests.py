"""Requests and reports to staff."""

from commands import parsing
from commands.base import Command
from game.refusal import Refusal
from game.text import bare, identifier, words
from world.characters import lookup
from world.models import Request
from world.requests import requests, screens

_REQUEST_EXAMPLE = "request A new room = Could we have a pier?"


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
            subject, text = self.both()
            filed = requests.submit(self.who, parsing.subject(subject), words(text, _REQUEST_EXAMPLE))
            self.show(screens.request_filed(filed))
        elif self.text and not bare(self.text).lstrip("#").isdigit():
            raise self.usage()
        elif self.text:
            self.on_read()
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.request_list(self.who, number=parsing.page_number(self.text)))

    def on_read(self) -> None:
        requests.mark_read(self.who, request := self._request(self.left))
        self.show(*screens.request(self.who, request, parsing.page_number(self.right)))

    def on_mine(self) -> None:
        self.staff_only()
        self.show(*screens.request_list(self.who, mine=True, number=parsing.page_number(self.text)))

    def on_assign(self) -> None:
        self.staff_only()
        assignee = None if bare(self.right) == "none" else lookup.find(self.right or "me", self.who)
        requests.assign(self.who, request := self._request(self.left), assignee)
        self.reply(f"Request {request.pk} is with {request.assignee_name or 'nobody in particular'}.")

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
        number, text = self.both()
        requests.add_private_note(self.who, request := self._request(number), words(text, _REQUEST_EXAMPLE))
        self.reply(f"Your note is on request {request.pk}, for staff alone.")

    on_discuss = on_note

    def on_reply(self) -> None:
        self._reply(*self.both(), close=False)

    def on_close(self) -> None:
        self._reply(self.left, self.right or "Closed.", close=True)

    def on_all(self) -> None:
        self.show(*screens.request_list(self.who, closed=True, number=parsing.page_number(self.text)))

    def _request(self, typed: str) -> Request:
        return requests.get(self.who, identifier(typed, "request"))

    def _reply(self, number: str, typed: str, *, close: bool) -> None:
        request = self._request(number)
        text = words(typed, f"request/reply {request.pk} = <text>")
        self.show(screens.request_answered(requests.add_reply(self.who, request, text, close=close)))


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
        text = words(self.both()[1] if subject else self.needed(), _REQUEST_EXAMPLE)
        self.show(screens.request_filed(requests.submit_report(self.who, self.scene, subject, text)))
