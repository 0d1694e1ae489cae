"""Bulletin boards."""

from collections.abc import Iterable

from django.db.models import QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.text import Prose, Sentence
from world.comms.events import PostMade
from world.core import audit, clock
from world.core.events import publish
from world.core.transactions import saving
from world.models import Post, PostRead
from world.stage import accounts

BOARDS = {
    "announcements": "News from staff.",
    "general": "Anything about the game.",
    "plots": "Scenes wanted, and stories under way.",
}
_STAFF_ONLY = ("announcements",)


def unread(who: Person) -> QuerySet[Post]:
    return Post.objects.exclude(reads__account=who.account or 0).order_by("id")


def get(board: str, number: int) -> Post:
    if (post := Post.objects.filter(board=board, pk=number).first()) is None:
        raise Refusal(f"There is no such post. Type 'bb {board}' to list them.")
    return post


@saving()
def mark_read(who: Person, posts: Iterable[int]) -> None:
    PostRead.objects.bulk_create(
        (PostRead(account=who.account or 0, post_id=each) for each in posts), ignore_conflicts=True
    )


def catch_up(who: Person) -> None:
    mark_read(who, list(unread(who).values_list("pk", flat=True)))


@saving()
def add_post(who: Person, board: str, subject: Sentence, body: Prose) -> Post:
    if board in _STAFF_ONLY and not accounts.is_staff(who):
        raise Refusal(f"Only staff post on {board}. Try general or plots.")
    post = Post.objects.create(
        board=board,
        account=who.account or 0,
        author_name=who.name,
        subject=subject or "No subject",
        body=body,
        posted=clock.wall(),
    )
    mark_read(who, [post.pk])
    publish(PostMade(who, post))
    return post


@saving()
def remove_post(who: Person, post: Post) -> None:
    if post.account != who.account:
        if not accounts.is_staff(who):
            raise Refusal("You can remove only your own posts. To complain of one, use 'report'.")
        audit.record(who, "remove", f"post {post.pk}", f"by {post.author_name}: {post.subject}")
    post.delete()
