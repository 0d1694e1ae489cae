"""Boards, as screens."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import count, listed
from world.boards import boards
from world.core import clock, paging
from world.models import Post

_PAGE = 40
_NEXT = Hint("bb/next", "Read the next unread post.")


def _unread_by_board(who: Person) -> Counter[str]:
    return Counter(boards.unread(who).values_list("board", flat=True))


def all_boards(who: Person) -> list[Block]:
    unread = _unread_by_board(who)
    rows = [
        (
            f"{each.pk} {each.name}",
            str(unread[each.name]),
            ("Staff only. " * (each.access == "staff")) + each.purpose,
        )
        for each in boards.readable(who)
    ]
    return [
        title("Boards"),
        Grid(("Board", "Unread", "For"), rows),
        Hint("bb <board>", "List its posts."),
        _NEXT,
    ]


def scan(who: Person) -> list[Block]:
    if not (unread := _unread_by_board(who)):
        return [notice("You have read every post.")]
    return [notice(f"Unread: {listed(f'{amount} on {name}' for name, amount in unread.items())}."), _NEXT]


def board(who: Person, name: str, number: int = 1) -> list[Block]:
    new = {parent or key for key, parent in boards.unread(who).filter(board=name).values_list("pk", "parent")}
    posts, more = paging.one_page(boards.posts_on(name), number, f"bb {name} =", _PAGE)
    replies = dict(Post.objects.filter(parent__in=posts).values_list("parent").annotate(Count("id")))
    rows = [
        (
            str(each.pk),
            "new" if each.pk in new else "",
            each.author_name,
            clock.stamp(each.posted)[:10],
            each.subject
            + (f" ({count(replies[each.pk], 'reply', 'replies')})" if each.pk in replies else ""),
        )
        for each in reversed(posts)
    ]
    if not rows:
        return [
            notice(f"Nothing is on {name} yet."),
            Hint(f"bb/post {name} = <subject>/<text>", "Post there."),
        ]
    grid = Grid(("Post", "State", "By", "Date", "Subject"), rows)
    return [title(name.title()), grid, Hint(f"bb {name}/<post>", "Read one."), *more]


def _by(shown: Post) -> str:
    return f"{shown.author_name}, {clock.stamp(shown.posted)}{', edited' if shown.edited else ''}"


def post(shown: Post | None, replies: Sequence[Post] = ()) -> list[Block]:
    """A post with some of its replies, or one reply. With None, that nothing is unread."""
    if shown is None:
        return [notice("You have read every post.")]
    first = f"{shown.board}/{shown.parent_id or shown.pk}"
    return [
        title(f"{shown.board.title()} {shown.pk}: {shown.subject}"),
        Line(_by(shown), label="By"),
        Line(shown.body, label="Message"),
        *(Line(each.body, label=f"Reply {each.pk} by {_by(each)}") for each in replies),
        *([Hint(f"bb {first}", "Read what it answers.")] if shown.parent_id else []),
        Hint(f"bb/reply {first} = <text>", "Reply."),
    ]
