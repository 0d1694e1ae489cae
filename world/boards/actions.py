"""Posting, replying, removing and catching up."""

from game.conflict import Player
from game.screen import Screen, notice
from world.boards import boards
from world.characters import fields
from world.core.actions import Action, Id


class AddPost(Action, frozen=True):
    board: str
    subject: str = ""
    text: str = ""

    def run(self, who: Player) -> Screen:
        board = boards.check_readable(who, self.board)
        boards.add_post(who, board, fields.subject(self.subject), fields.text(self.text))
        return []


class ReplyToPost(Action, frozen=True):
    board: str
    number: Id
    text: str = ""

    def run(self, who: Player) -> Screen:
        boards.add_reply(who, boards.get(who, self.board, self.number), fields.text(self.text))
        return []


class RemovePost(Action, frozen=True):
    board: str
    number: Id

    def run(self, who: Player) -> Screen:
        post = boards.get(who, self.board, self.number)
        boards.remove_post(who, post)
        return [notice(f"Removed: {post.subject}")]


class CatchUp(Action, frozen=True):
    """Mark one board as read, or all of them."""

    board: str = ""

    def run(self, who: Player) -> Screen:
        if self.board:
            boards.check_readable(who, self.board)
        boards.catch_up(who, self.board)
        where = f" on {self.board}" if self.board else ""
        return [notice(f"Every post{where} is marked as read.")]
