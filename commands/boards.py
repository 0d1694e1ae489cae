"""Bulletin boards."""

from commands import parsing
from commands.base import Command
from game.editing import replace_once
from game.names import choose
from game.refusal import Refusal
from game.screen import Line
from game.text import PROSE_CAP, Prose, bare, capped, identifier, prose, sentence, words
from world.boards import boards, screens
from world.core import paging
from world.models import Board, Post

_EXAMPLE = "bb/post plots = Friday/A heist, at eight."
_PURPOSE_CAP = 120


class CmdBoards(Command):
    r"""Read and post on the bulletin boards.

    Usage:
      bb    List the boards.
      bb <board>    List its posts.
      bb <board>/<post>    Read one, with its replies.
      bb/scan    See what is unread.
      bb/next    Read the next that is unread.
      bb/post <board> = <subject>/<text>    Post. 'bbpost <board>/<subject> = <text>' works too.
      bb/reply <board>/<post> = <text>    Reply to one.
      bb/edit <board>/<post> = <old>/<new>    Change some words in one of yours. With no slash, change it all.
      bb/remove <board>/<post>    Remove one of yours.
      bb/catchup [board]    Mark everything as read.
      bb/create <board> = <purpose>    Staff: add a board, or change its purpose.
      bb/access <board> = <access>    Staff: open; news, where only staff post; or staff, which only they read.
      bb/delete <board>    Staff: delete an empty board.

    \/ is a plain slash.

    Example:
      bb/post plots = Friday/A heist, at eight.
    """

    key = "bb"
    aliases = ["boards", "forum", "bbread", "bbpost", "bbnext", "bbremove", "bbcatchup"]
    help_category = "post"
    favoured = ("next", "post", "remove", "catchup")

    def parse(self) -> None:
        super().parse()
        if self.cmdname.startswith("bb") and self.cmdname not in ("bb", "bbread"):
            self.switch = self.cmdname.removeprefix("bb")

    def run(self) -> None:
        page = parsing.page_number(self.right)
        name, slash, which = self.left.partition("/")
        if bare(which) == "u":
            self._read(boards.unread(self.who).filter(board=self._board(name)).first())
        elif slash:
            self._read(self._post(), page)
        elif self.left:
            self.show(*screens.board(self.who, self._board(self.left), page))
        else:
            self.show(*screens.all_boards(self.who))

    on_read = run

    def on_scan(self) -> None:
        self.show(*screens.scan(self.who))

    def on_next(self) -> None:
        self._read(boards.unread(self.who).first())

    def on_post(self) -> None:
        where, text = self.both()
        board, slash, subject = where.partition("/")
        subject, body = (subject, text) if slash else parsing.subject_and_body(text)
        boards.add_post(self.who, self._board(board), parsing.subject(subject), words(body, _EXAMPLE))

    def on_reply(self) -> None:
        boards.add_reply(self.who, self._post(), words(self.both()[1], "bb/reply plots/1 = Count me in."))

    def on_edit(self) -> None:
        post, (old, new) = self._post(), parsing.at_slash(self.both()[1])
        before = post.body
        if new is None:
            body = words(old, "bb/edit plots/1 = eight/nine")
        elif edited := replace_once([before], prose(old), prose(new)):
            body = Prose(capped(edited[1], PROSE_CAP, "The post"))
        else:
            raise Refusal(
                r"What is before the slash is not in that post. To replace it all, write each slash as \/."
            )
        boards.edit_post(self.who, post, body)
        self.show(*screens.post(post), *([Line(before, label="It read")] if new is None else []))

    def on_remove(self) -> None:
        boards.remove_post(self.who, post := self._post())
        self.reply(f"Removed: {post.subject}")

    def on_catchup(self) -> None:
        board = "" if bare(self.text) in ("", "all") else self._board(self.text)
        boards.catch_up(self.who, board)
        self.reply(f"Every post{f' on {board}' if board else ''} is marked as read.")

    def on_create(self) -> None:
        self.staff_only()
        name, purpose = self.both()
        board = boards.add_board(self.who, name, sentence(purpose, "The purpose", _PURPOSE_CAP))
        self.reply(f"Board {board.pk} is {board.name}. 'bb/access' chooses who posts there and who reads.")

    def on_access(self) -> None:
        self.staff_only()
        name, access = self.both()
        boards.set_access(
            self.who, board := self._board(name), access := choose(access, Board.Access.values, "access")
        )
        self.reply(f"The access to {board} is now: {access}.")

    def on_delete(self) -> None:
        if "/" in self.text:
            self.on_remove()
            return
        self.staff_only()
        boards.delete_board(self.who, board := self._board(self.needed()))
        self.reply(f"The board {board} is deleted.")

    def _board(self, typed: str) -> str:
        return parsing.board(self.who, typed)

    def _post(self) -> Post:
        board, _, number = (self.left or self.needed()).partition("/")
        return boards.get(self._board(board), identifier(number, "post"))

    def _read(self, post: Post | None, page: int = 1) -> None:
        if post is None:
            self.show(*screens.post(None))
            return
        replies, more = paging.one_page(boards.replies(self.who, post), page, f"bb {post.board}/{post.pk} =")
        boards.mark_read(self.who, [each.pk for each in (post, *replies)])
        self.show(*screens.post(post, replies), *more)
