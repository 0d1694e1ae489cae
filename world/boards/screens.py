"""The list of boards, each board, and single posts."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count

from game.conflict import Player
from game.screen import Block, Hint, Line, notice, title
from game.text import count, listed
from world.boards import boards
from world.boards.actions import AddPost, CatchUp, RemovePost, ReplyToPost
from world.characters import fields
from world.core import clock, paging
from world.core.actions import Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.models import Post

_PAGE = 40
ALL_READ = notice("You have read every post.")
_NEXT = Hint("bb/next", "Read the next unread post.")


def _unread_by_board(who: Player) -> Counter[str]:
    return Counter(boards.unread(who).values_list("board", flat=True))


class BoardList(View, frozen=True):
    def build(self, who: Player) -> Layout:
        unread, items = _unread_by_board(who), []
        for each in boards.readable(who):
            purpose = f"Staff only. {each.purpose}" if each.access == "staff" else each.purpose
            news = f"{unread[each.name]} unread" if unread[each.name] else ""
            cells = (f"{each.pk} {each.name}", str(unread[each.name]), purpose)
            items.append(Item(each.name.title(), purpose, news, cells, ReadBoard(each.name)))
        parts: list[Part] = [
            title("Boards"),
            Listing(items, ("Board", "Unread", "For")),
            Hint("bb <board>", "List its posts."),
            _NEXT,
        ]
        if unread:
            parts.append(Offer("Mark all as read", CatchUp()))
        return Layout("Boards", parts)


def scan(who: Player) -> list[Block]:
    if not (unread := _unread_by_board(who)):
        return [ALL_READ]
    return [notice(f"Unread: {listed(f'{amount} on {name}' for name, amount in unread.items())}."), _NEXT]


class ReadBoard(View, frozen=True):
    board: str
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        name = boards.check_readable(who, self.board)
        new = {
            parent or key for key, parent in boards.unread(who).filter(board=name).values_list("pk", "parent")
        }
        posts, more = paging.one_page(boards.posts_on(name), self.page, f"bb {name} =", _PAGE)
        replies = dict(Post.objects.filter(parent__in=posts).values_list("parent").annotate(Count("id")))
        items = []
        for each in posts:
            news = "new" if each.pk in new else ""
            posted, subject = clock.stamp(each.posted), each.subject
            if each.pk in replies:
                subject += f" ({count(replies[each.pk], 'reply', 'replies')})"
            cells = (str(each.pk), news, each.author_name, posted[:10], subject)
            items.append(
                Item(each.subject, f"By {each.author_name}, {posted}", news, cells, ReadPost(name, each.pk))
            )
        parts: list[Part] = [
            notice(f"Nothing is on {name} yet."),
            Hint(f"bb/post {name} = <subject>/<text>", "Post there."),
        ]
        if items:
            parts = [
                title(name.title()),
                Listing(items, ("Post", "State", "By", "Date", "Subject"), is_upended=True),
                Hint(f"bb {name}/<post>", "Read one."),
                *next_page(more, "Older", ReadBoard(name, self.page + 1)),
            ]
        if boards.may_post(who, name):
            parts.append(
                Offer("Post", AddPost(name), [fields.SUBJECT, fields.TEXT], folded_as="Write a post")
            )
        return Layout(name.title(), parts, Offer("Boards", BoardList()))


class ReadPost(View, frozen=True):
    board: str
    number: Id
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        board, number = self.board, self.number
        found = boards.get(who, board, number)
        replies, more = paging.one_page(boards.replies(who, found), self.page, f"bb {board}/{number} =")
        boards.mark_read(who, [each.pk for each in (found, *replies)])
        parts: list[Part] = [
            *post(found, replies),
            *next_page(more, "More replies", ReadPost(board, number, self.page + 1)),
        ]
        if found.account == who.account:
            parts.append(
                Offer("Remove", RemovePost(board, number), confirm="Remove this post for good?", tab="boards")
            )
        if boards.may_post(who, board):
            parts.append(Offer("Reply", ReplyToPost(board, number), [fields.REPLY]))
        return Layout(found.subject, parts, Offer(board.title(), ReadBoard(board)))


def _by(shown: Post) -> str:
    return f"{shown.author_name}, {clock.stamp(shown.posted)}{', edited' if shown.edited else ''}"


def post(shown: Post, replies: Sequence[Post] = ()) -> list[Block]:
    """A post with some of its replies, or one reply."""
    first = f"{shown.board}/{shown.parent_id or shown.pk}"
    blocks: list[Block] = [
        title(f"{shown.board.title()} {shown.pk}: {shown.subject}"),
        Line(_by(shown), label="By"),
        Line(shown.body, label="Message"),
        *(Line(each.body, label=f"Reply {each.pk} by {_by(each)}") for each in replies),
    ]
    if shown.parent_id:
        blocks.append(Hint(f"bb {first}", "Read what it answers."))
    return [*blocks, Hint(f"bb/reply {first} = <text>", "Reply.")]
