"""Bulletin boards, their posts and the replies to them."""

import re
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from game.clock import DAY
from game.conflict import Person, Player
from game.redaction import REMOVED
from game.refusal import Refusal
from game.text import TITLE_CAP, Prose, Sentence, bare
from world.boards.events import PostMade
from world.characters import blocking
from world.characters.texts import EVERYTHING, Owner, TextKind
from world.core import audit, clock
from world.core.events import publish
from world.core.storage import unless_unable_to_save
from world.core.transactions import transaction
from world.models import Board, GroupMember, Post, PostRead
from world.stage import accounts

_MOST_BOARDS = 30
_MOST_POSTS = 20_000
_MOST_POSTS_FROM_ONE = 1000
"""On one board, from one player's account."""
_MOST_REPLIES = 200
_MOST_REPLIES_FROM_ONE = 50
_NEWS = 200
_NEW_FOR = 30 * DAY
"""A post can count as unread while it is this new or among the latest `_NEWS`, so a newcomer is not shown years."""
_NAME = re.compile("[a-z][a-z0-9-]{1,29}")


def readable(who: Player) -> QuerySet[Board]:
    """The boards that someone can list and post on. A group's is for its members alone."""
    is_closed = Q(access="group") & ~Q(name__in=_of_groups(who))
    if not accounts.is_staff(who):
        is_closed |= Q(access="staff")
    return Board.objects.exclude(is_closed).order_by("id")


def _of_groups(who: Person) -> QuerySet[GroupMember, str]:
    return GroupMember.objects.filter(character=who.id, state="in").values_list("group__board", flat=True)


def _before_the_news() -> int:
    """The id of the latest post that is too old to count as unread, or 0."""
    keys = Post.objects.order_by("-id").values_list("pk", flat=True)
    newest_beyond = keys[_NEWS:].first() or 0
    return keys.filter(pk__lte=newest_beyond, posted__lt=clock.wall() - _NEW_FOR).first() or 0


def _without_blocked_replies(who: Person, posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.exclude(parent__isnull=False, account__in=blocking.accounts_across(who))


def unread(who: Player) -> QuerySet[Post]:
    """The posts and replies that someone has yet to read, oldest first."""
    floor = _before_the_news()
    read = PostRead.objects.filter(account=who.account, post__gt=floor).values("post")
    closed = Board.objects.exclude(pk__in=readable(who).values("pk")).values("name")
    news = Post.objects.filter(pk__gt=floor).exclude(pk__in=read).exclude(board__in=closed)
    return _without_blocked_replies(who, news).order_by("id")


def replies(who: Person, post: Post) -> QuerySet[Post]:
    return _without_blocked_replies(who, post.replies.order_by("id"))


def check_readable(who: Player, board: str) -> str:
    if not readable(who).filter(name=board).exists():
        raise Refusal("That board is gone, or closed to you.")
    return board


def get(who: Person, board: str, number: int) -> Post:
    if (post := TEXT.readable(who).filter(board=board, pk=number).first()) is None:
        raise Refusal(f"There is no such post. Type 'bb {board}' to list them.")
    return post


@unless_unable_to_save()
def mark_read(who: Player, posts: Iterable[int]) -> None:
    _store_marks(who, posts)


@transaction()
def _store_marks(who: Player, posts: Iterable[int]) -> None:
    floor, account = _before_the_news(), who.account
    PostRead.objects.filter(account=account, post__lte=floor).delete()
    PostRead.objects.bulk_create(
        (PostRead(account=account, post_id=each) for each in posts if each > floor), ignore_conflicts=True
    )


def catch_up(who: Player, board: str = "") -> None:
    posts = unread(who).filter(board=board) if board else unread(who)
    _store_marks(who, list(posts.values_list("pk", flat=True)))


def posts_on(board: str) -> QuerySet[Post]:
    """A board's posts, newest first, without their replies or their text."""
    return Post.objects.filter(board=board, parent=None).order_by("-id").defer("body")


def may_post(who: Player, board: str) -> bool:
    return Board.objects.get(name=board).access in ("open", "group") or accounts.is_staff(who)


@transaction()
def add_post(who: Player, board: str, subject: Sentence, body: Prose, parent: Post | None = None) -> Post:
    if not may_post(who, board):
        raise Refusal(f"Only staff post on {board}. Type 'bb' to see the other boards.")
    if Post.objects.filter(board=board)[_MOST_POSTS - 1 :].exists():
        raise Refusal(f"The board {board} is full. Ask staff for another, with 'request'.")
    own = Post.objects.filter(account=who.account, board=board)
    if not accounts.is_staff(who) and own.count() >= _MOST_POSTS_FROM_ONE:
        raise Refusal(
            f"You have {_MOST_POSTS_FROM_ONE:,} posts on {board}, which is the most. Make room with 'bb/remove'."
        )
    TEXT.admit(who, subject, body, to=[Person(0, parent.author_name, parent.account)] if parent else [])
    post = Post.objects.create(
        board=board,
        parent=parent,
        account=who.account,
        author_name=who.name,
        subject=subject or "No subject",
        body=body,
        posted=clock.wall(),
    )
    mark_read(who, [post.pk])
    publish(PostMade(who, post))
    return post


def add_reply(who: Player, post: Post, body: Prose) -> Post:
    """Reply to a post. A reply to a reply goes under the same post."""
    first = post.parent or post
    if first.replies.filter(account=who.account).count() >= _MOST_REPLIES_FROM_ONE:
        raise Refusal(
            f"You have {_MOST_REPLIES_FROM_ONE} replies under that post, which is the most. Start a new one."
        )
    if first.replies.count() >= _MOST_REPLIES:
        raise Refusal(f"That post has {_MOST_REPLIES} replies, which is the most. Start a new one.")
    return add_post(who, first.board, Sentence(f"Re: {first.subject}"[:TITLE_CAP]), body, first)


def _check_owns(who: Player, post: Post, action: str) -> None:
    if post.account != who.account:
        if not accounts.is_staff(who):
            raise Refusal(f"You can {action} only your own posts. To complain of one, use 'report'.")
        audit.record(who, action, f"post {post.pk}", f"by {post.author_name}: {post.subject}")


@transaction()
def edit_post(who: Player, post: Post, body: Prose) -> None:
    TEXT.admit(who, body)
    _check_owns(who, post, "edit")
    post.body, post.edited = body, clock.wall()
    post.save(update_fields=["body", "edited"])


@transaction()
def remove_post(who: Player, post: Post) -> None:
    """Remove a post. If others have replied, an author only blanks its text, while staff delete the whole thread."""
    _check_owns(who, post, "remove")
    if post.replies.exclude(account=post.account).exists() and not accounts.is_staff(who):
        Post.objects.filter(pk=post.pk).update(body="(Removed by its author.)", edited=clock.wall())
    else:
        post.delete()


@transaction()
def add_board(who: Person, typed: str, purpose: Sentence) -> Board:
    """Make a board, or give one a new purpose. It is for staff."""
    if not _NAME.fullmatch(name := bare(typed)):
        raise Refusal("A board's name is one word of 2 to 30 letters, digits or hyphens.")
    if Board.objects.exclude(name=name).exclude(access="group").count() >= _MOST_BOARDS:
        raise Refusal(f"There are {_MOST_BOARDS} boards, which is the most.")
    _check_is_no_groups(name)
    audit.record(who, "board", name, purpose)
    return Board.objects.update_or_create(name=name, defaults={"purpose": purpose})[0]


@transaction()
def set_access(who: Person, board: str, access: str) -> None:
    _check_is_no_groups(board)
    Board.objects.filter(name=board).update(access=access)
    audit.record(who, "board", board, f"access is {access}")


@transaction()
def delete_board(who: Person, board: str) -> None:
    _check_is_no_groups(board)
    if Post.objects.filter(board=board).exists():
        raise Refusal(f"{board} still has posts. Remove them, or hide it with 'bb/access {board} = staff'.")
    Board.objects.filter(name=board).delete()
    audit.record(who, "board", board, "deleted it")


def _check_is_no_groups(board: str) -> None:
    if Board.objects.filter(name=board, access="group").exists():
        raise Refusal(f"{board} is a group's board, and follows its membership.")


def _purge(post: Post, owner: Owner) -> None:
    """Delete a post, or only its words if others have replied."""
    if post.replies.update(subject=f"Re: {REMOVED}"):
        Post.objects.filter(pk=post.pk).update(subject=REMOVED, body=REMOVED)
    else:
        post.delete()


TEXT = TextKind(
    "post",
    Post,
    ("subject", "body"),
    bylines=("author_name",),
    public=lambda: ~Q(board__in=Board.objects.filter(access__in=("staff", "group")).values("name")),
    readers=lambda who: EVERYTHING if accounts.is_staff(who) else Q(board__in=_of_groups(who)),
    blocked="refused but from staff",
    purge=_purge,
)
