"""Telling players of new posts."""

from game.screen import Hint, in_pane, notice
from world.boards import boards
from world.boards.events import PostMade
from world.characters import blocking
from world.core.app import App
from world.models import Board, Group
from world.stage import accounts, notify, sessions


def register(app: App) -> None:
    app.text(boards.TEXT)
    app.listener(PostMade, _tell_of_post)


def _tell_of_post(event: PostMade) -> None:
    who, post = event.who, event.post
    online = [each.person for each in sessions.online() if not blocking.between(who, each.person)]
    if Board.objects.filter(name=post.board, access="staff").exists():
        online = list(filter(accounts.is_staff, online))
    if group := Group.objects.filter(board=post.board).first():
        members = set(group.members.filter(state="in").values_list("character", flat=True))
        online = [each for each in online if each.id in members]
    if first := post.parent:  # a reply is news only to those who have written under the same post
        writers = {first.account, *boards.replies(who, first).values_list("account", flat=True)}
        online = [each for each in online if each.account in writers]
    did = f"has {'replied' if first else 'posted'} on {post.board}, under the subject: {post.subject}"
    notify.tell(
        (each.id for each in online),
        in_pane("boards", notice(f"{who.name} {did}")),
        Hint(f"bb {post.board}/{post.pk}", "Read it."),
    )
