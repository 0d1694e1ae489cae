"""News from staff. It is the announcements board, so a post there is news, and news can be edited there."""

from django.db.models import QuerySet

from game.clock import WEEK
from game.conflict import Player
from game.refusal import Refusal
from game.text import Prose, Sentence
from world.boards import boards
from world.core import clock
from world.core.transactions import transaction
from world.models import Board, Post
from world.stage import accounts

BOARD = "announcements"
_SHOWN_AT_LOGIN = 3
_STALE = 2 * WEEK
"""Older news than this is not shown at login to an account that was made after it."""


def items() -> QuerySet[Post]:
    """All the news, latest first. There is none unless the board's access is "news"."""
    if not Board.objects.filter(name=BOARD, access="news").exists():
        return Post.objects.none()
    return Post.objects.filter(board=BOARD, parent=None).order_by("-id")


@transaction()
def post(who: Player, subject: Sentence, body: Prose) -> Post:
    board, _ = Board.objects.get_or_create(
        name=BOARD, defaults={"purpose": "News from staff.", "access": "news"}
    )
    if board.access != "news":
        raise Refusal(f"News is kept on the {BOARD} board. First type 'bb/access {BOARD} = news'.")
    return boards.add_post(who, BOARD, subject, body)


def take_unread(who: Player) -> tuple[list[Post], int]:
    """Mark all news as read. Returns the last few unread items, oldest first, and the number of older ones."""
    unread = list(items().filter(pk__in=boards.unread(who).values("pk")).values_list("pk", flat=True))
    if not unread:
        return [], 0
    boards.mark_read(who, unread)
    since = min(accounts.created(who.account), clock.wall() - _STALE)
    latest = list(Post.objects.filter(pk__in=unread[:_SHOWN_AT_LOGIN], posted__gt=since).order_by("id"))
    return latest, len(unread) - len(latest)
