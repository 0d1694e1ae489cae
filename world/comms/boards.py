"""Bulletin boards."""

from django.db.models import QuerySet

from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import TITLE_CAP, bare, identifier, sentence
from world.characters import blocking
from world.core import audit, clock
from world.core.transactions import saving
from world.models import Post, PostRead
from world.roleplay import speech
from world.stage import accounts, notify, sessions

BOARDS = {
    "announcements": "News from staff.",
    "general": "Anything about the game.",
    "plots": "Scenes wanted, and stories under way.",
}
_STAFF_ONLY = ("announcements",)
_SHOWN = 40


def _board(typed: str) -> str:
    numbered = dict(zip(map(str, range(1, len(BOARDS) + 1)), BOARDS, strict=True))
    return numbered.get(bare(typed)) or choose(typed, BOARDS, "board")


def unread(who: Person) -> QuerySet[Post]:
    return Post.objects.exclude(reads__account=who.account or 0).order_by("id")


def overview(who: Person) -> list[Block]:
    rows = [
        (
            f"{place} {name}",
            str(Post.objects.filter(board=name).count()),
            str(unread(who).filter(board=name).count()),
            purpose,
        )
        for place, (name, purpose) in enumerate(BOARDS.items(), start=1)
    ]
    return [
        title("Boards"),
        Grid(("Board", "Posts", "Unread", "For"), rows),
        Hint("bb <board>", "List its posts."),
        Hint("bb/next", "Read the next unread post."),
    ]


def listing(who: Person, typed: str) -> list[Block]:
    board = _board(typed)
    new = set(unread(who).filter(board=board).values_list("pk", flat=True))
    rows = [
        (
            str(each.pk),
            "new" if each.pk in new else "",
            each.author_name,
            clock.stamp(each.posted)[:10],
            each.subject,
        )
        for each in reversed(Post.objects.filter(board=board).order_by("-id").defer("body")[:_SHOWN])
    ]
    if not rows:
        return [
            notice(f"Nothing is on {board} yet."),
            Hint(f"bb/post {board} = <subject>/<text>", "Post there."),
        ]
    return [
        title(board.title()),
        Grid(("Post", "State", "By", "Date", "Subject"), rows),
        Hint(f"bb {board}/<post>", "Read one."),
    ]


def find(board: str, typed: str) -> Post:
    if (post := Post.objects.filter(board=_board(board), pk=identifier(typed, "post")).first()) is None:
        raise Refusal(f"There is no such post. Type 'bb {_board(board)}' to list them.")
    return post


@saving()
def read(who: Person, post: Post | None) -> list[Block]:
    if post is None:
        return [notice("You have read every post.")]
    _mark(who, [post.pk])
    return [
        title(f"{post.board.title()} {post.pk}: {post.subject}"),
        Line(f"{post.author_name}, {clock.stamp(post.posted)}", label="By"),
        Line(post.body, label="Message"),
    ]


@saving()
def catch_up(who: Person) -> None:
    _mark(who, list(unread(who).values_list("pk", flat=True)))


def _mark(who: Person, posts: list[int]) -> None:
    PostRead.objects.bulk_create(
        (PostRead(account=who.account or 0, post_id=each) for each in posts), ignore_conflicts=True
    )


@saving()
def post(who: Person, typed: str, subject: str, body: str) -> None:
    board = _board(typed)
    if board in _STAFF_ONLY and not accounts.is_staff(who):
        raise Refusal(f"Only staff post on {board}. Try general or plots.")
    made = Post.objects.create(
        board=board,
        account=who.account or 0,
        author_name=who.name,
        subject=sentence(subject, "The subject", TITLE_CAP) or "No subject",
        body=speech.words(body, "bb/post plots = Friday/A heist, at eight."),
        posted=clock.wall(),
    )
    _mark(who, [made.pk])
    readers = (each.person.id for each in sessions.online() if not blocking.between(who, each.person))
    notify.tell(readers, notice(f"{who.name} has posted on {board}. Type 'bb {board}/{made.pk}' to read it."))


@saving()
def remove(who: Person, post: Post) -> str:
    if post.account != who.account:
        if not accounts.is_staff(who):
            raise Refusal("You can remove only your own posts. To complain of one, use 'report'.")
        audit.record(who, "remove", f"post {post.pk}", f"by {post.author_name}: {post.subject}")
    post.delete()
    return f"Removed: {post.subject}"
