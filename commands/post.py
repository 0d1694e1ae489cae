"""Mail, boards, requests and reports."""

from commands import _parsing
from commands.base import Command
from game.refusal import Refusal
from game.text import TITLE_CAP, bare, identifier, words
from world.characters import lookup
from world.comms import boards, mail, requests, screens
from world.models import Post, Request

_MAIL_EXAMPLE = "mail Bob = Friday/Are you free?"
_REQUEST_EXAMPLE = "request A new room = Could we have a pier?"


def _subject_and_body(typed: str) -> tuple[str, str]:
    """Split a letter or a post. The first slash ends a subject, unless it is in a link or a number, or comes too late."""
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
        elif self.text:
            letter, number = _parsing.letter(self.who, self.text)
            mail.mark_read(letter)
            self.show(*screens.letter(letter, number))
        else:
            self.show(*screens.mailbox(self.who))

    def on_send(self) -> None:
        names, typed = self.both()
        recipients, (subject, body) = lookup.find_all(names, self.who), _subject_and_body(typed)
        sent = mail.deliver(self.who, recipients, _parsing.subject(subject), words(body, _MAIL_EXAMPLE))
        self.show(screens.letter_sent(sent))

    def on_reply(self) -> None:
        number, body = self.both()
        letter, _ = _parsing.letter(self.who, number)
        self.show(screens.letter_sent(mail.answer(self.who, letter, words(body, _MAIL_EXAMPLE))))

    def on_delete(self) -> None:
        letter, _ = _parsing.letter(self.who, self.text)
        mail.discard(letter)
        self.show(screens.letter_deleted(letter))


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
        if "/" in self.text:
            self._read(self._post())
        elif self.text:
            self.show(*screens.board(self.who, _parsing.board(self.text)))
        else:
            self.show(*screens.all_boards(self.who))

    def on_next(self) -> None:
        self._read(boards.unread(self.who).first())

    def on_post(self) -> None:
        where, text = self.both()
        board, slash, subject = where.partition("/")
        subject, body = (subject, text) if slash else _subject_and_body(text)
        example = "bb/post plots = Friday/A heist, at eight."
        boards.add_post(self.who, _parsing.board(board), _parsing.subject(subject), words(body, example))

    def on_remove(self) -> None:
        boards.remove_post(self.who, post := self._post())
        self.reply(f"Removed: {post.subject}")

    def _post(self) -> Post:
        board, _, number = self.needed().partition("/")
        return boards.get(_parsing.board(board), identifier(number, "post"))

    def _read(self, post: Post | None) -> None:
        boards.mark_read(self.who, [post.pk] if post else [])
        self.show(*screens.post(post))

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
            subject, text = self.both()
            filed = requests.submit(self.who, _parsing.subject(subject), words(text, _REQUEST_EXAMPLE))
            self.show(screens.request_filed(filed))
        elif self.text and not bare(self.text).lstrip("#").isdigit():
            raise self.usage()
        elif self.text:
            requests.mark_read(self.who, request := self._request(self.text))
            self.show(*screens.request(self.who, request))
        else:
            self.show(*screens.request_list(self.who))

    def on_reply(self) -> None:
        self._reply(*self.both(), close=False)

    def on_close(self) -> None:
        self._reply(self.left, self.right or "Closed.", close=True)

    def on_all(self) -> None:
        self.show(*screens.request_list(self.who, closed=True))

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
            subject = lookup.find(self.left, self.who) if self.has_equals else None
        except Refusal:  # an = in their own words, or a misspelt name: staff should hear of it either way
            subject = None
        text = words(self.both()[1] if subject else self.needed(), _REQUEST_EXAMPLE)
        self.show(screens.request_filed(requests.submit_report(self.who, self.scene, subject, text)))
