"""Mail, boards, requests and reports."""

from commands.base import Command
from game.refusal import Refusal
from game.text import TITLE_CAP, bare
from world.characters import lookup
from world.comms import boards, mail, requests


def _subject_and_body(typed: str) -> tuple[str, str]:
    """The first slash ends a subject, unless it is part of a link or a number, or comes too late for one."""
    subject, _, body = typed.partition("/")
    inside = body.startswith("/") or (subject[-1:].isdigit() and body[:1].isdigit())
    return (
        (subject, body.strip())
        if body.strip() and not inside and len(subject.strip()) <= TITLE_CAP
        else ("", typed)
    )


class CmdMail(Command):
    """Read and send letters, which wait for those who are away.

    Usage:
      mail    List yours.
      mail <number>    Read one.
      mail <name>, ... = <subject>/<text>    Send one. The first slash ends the subject, unless it is in a link or a number.
      mail/reply <number> = <text>    Answer one.
      mail/delete <number>    Throw one away.

    Example:
      mail Bob = Friday/Are you free at eight?
    """

    key = "mail"
    help_category = "post"

    def run(self) -> None:
        if self.has_equals:
            self.on_send()
        elif self.text and not bare(self.text).isdigit():
            raise self.usage()
        else:
            self.show(*(mail.read(self.who, self.text) if self.text else mail.listing(self.who)))

    def on_send(self) -> None:
        names, letter = self.both()
        self.reply(mail.send(self.who, lookup.find_all(names, self.who), *_subject_and_body(letter)))

    def on_reply(self) -> None:
        self.reply(mail.reply(self.who, *self.both()))

    def on_delete(self) -> None:
        self.reply(mail.delete(self.who, self.text))


class CmdBoards(Command):
    """Read and post on the bulletin boards.

    Usage:
      bb    List the boards.
      bb <board>    List its posts.
      bb <board>/<post>    Read one.
      bb/next    Read the next that is unread.
      bb/post <board> = <subject>/<text>    Post. 'bbpost <board>/<subject> = <text>' works too.
      bb/remove <board>/<post>    Remove one of yours.
      bb/catchup    Mark everything as read.

    Example:
      bb/post plots = Friday/A heist, at eight.
    """

    key = "bb"
    aliases = ["boards", "forum", "bbread", "bbpost", "bbnext", "bbremove", "bbcatchup"]
    help_category = "post"

    def parse(self) -> None:
        super().parse()
        if self.cmdname.startswith("bb") and self.cmdname not in ("bb", "bbread"):
            self.switch = self.cmdname.removeprefix("bb")

    def run(self) -> None:
        board, slash, post = self.text.partition("/")
        if slash:
            self.show(*boards.read(self.who, boards.find(board, post)))
        else:
            self.show(*(boards.listing(self.who, board) if board else boards.overview(self.who)))

    def on_next(self) -> None:
        self.show(*boards.read(self.who, boards.unread(self.who).first()))

    def on_post(self) -> None:
        where, text = self.both()
        board, slash, subject = where.partition("/")
        boards.post(self.who, board, *((subject, text) if slash else _subject_and_body(text)))

    def on_remove(self) -> None:
        board, _, post = self.needed().partition("/")
        self.reply(boards.remove(self.who, boards.find(board, post)))

    def on_catchup(self) -> None:
        boards.catch_up(self.who)
        self.reply("Every post is marked as read.")


class CmdRequest(Command):
    """Ask staff for something, and read their answers.

    Usage:
      request    List yours. Staff see everyone's.
      request <subject> = <text>    Send one.
      request <number>    Read one.
      request/reply <number> = <text>    Add to it.
      request/close <number> [= <text>]    Close it.
      request/all    List closed ones too.

    Example:
      request A new room = Could we have a pier?
    """

    key = "request"
    aliases = ["requests", "job", "jobs"]
    help_category = "post"

    def run(self) -> None:
        if self.has_equals:
            self.reply(requests.file(self.who, *self.both()))
        elif self.text and not bare(self.text).lstrip("#").isdigit():
            raise self.usage()
        else:
            self.show(*(requests.read(self.who, self.text) if self.text else requests.listing(self.who)))

    def on_reply(self) -> None:
        self.reply(requests.answer(self.who, *self.both()))

    def on_close(self) -> None:
        self.reply(requests.answer(self.who, self.left, self.right, close=True))

    def on_all(self) -> None:
        self.show(*requests.listing(self.who, closed=True))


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
            subject = lookup.find(self.left, self.who) if self.has_equals else None
        except Refusal:  # an = in their own words, or a misspelt name: staff should hear of it either way
            subject = None
        self.reply(requests.report(self.who, subject, self.both()[1] if subject else self.needed()))
