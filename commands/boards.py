"""Bulletin boards."""

from commands import parsing
from commands.base import Command
from game.editing import replace_once
from game.names import choose
from game.refusal import Refusal
from game.screen import Line
from game.text import PROSE_CAP, Prose, bare, capped, identifier, prose, sentence, words
from world.boards import actions, boards, screens
from world.models import Board, Post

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
            self.do(screens.ReadPost(*self._board_and_number(), page))
        elif self.left:
            self.do(screens.ReadBoard(self._board(self.left), page))
        else:
            self.do(screens.BoardList())

    on_read = run

    def on_scan(self) -> None:
        self.show(*screens.scan(self.who))

    def on_next(self) -> None:
        self._read(boards.unread(self.who).first())

    def on_post(self) -> None:
        board, subject, body = parsing.address_subject_and_body(*self.both())
        self.do(actions.AddPost(self._board(board), subject, body))

    def on_reply(self) -> None:
        self.do(actions.ReplyToPost(*self._board_and_number(), self.both()[1]))

    def on_edit(self) -> None:
        post = boards.get(self.who, *self._board_and_number())
        old, new = parsing.at_slash(self.both()[1])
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
        self.do(actions.RemovePost(*self._board_and_number()))

    def on_catchup(self) -> None:
        self.do(actions.CatchUp("" if bare(self.text) in ("", "all") else self._board(self.text)))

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

    def _board_and_number(self) -> tuple[str, int]:
        board, _, number = (self.left or self.needed()).partition("/")
        return self._board(board), identifier(number, "post")

    def _read(self, post: Post | None) -> None:
        if post:
            self.do(screens.ReadPost(post.board, post.pk))
        else:
            self.show(screens.ALL_READ)
