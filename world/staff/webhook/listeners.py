"""What goes to the webhook."""

from world.boards.events import PostMade
from world.calendar.events import EventPlanned
from world.core.app import App
from world.ledger.events import FactWritten
from world.models import Board
from world.staff.events import Announced
from world.staff.webhook import sending
from world.story.issues import IssueReady


def register(app: App) -> None:
    app.listener(FactWritten, _post_fact, in_transaction=True)
    app.listener(EventPlanned, lambda event: sending.add("event", event.event.pk), in_transaction=True)
    app.listener(PostMade, _post_news, in_transaction=True)
    app.listener(Announced, _post_announcement, in_transaction=True)
    app.listener(IssueReady, lambda event: sending.add("story", event.week), in_transaction=True)
    app.job(sending.sender.send_due, every=0)


def _post_fact(event: FactWritten) -> None:
    """Post a fact that somebody wrote, or that a plot did. A world file's canon is not news."""
    if event.author.id or event.fact.plot:
        sending.add("fact", event.fact.pk)


def _post_news(event: PostMade) -> None:
    post = event.post
    if post.parent_id is None and Board.objects.filter(name=post.board, access=Board.Access.NEWS).exists():
        sending.add("news", post.pk)


def _post_announcement(event: Announced) -> None:
    sending.add("announcement", text=f"{event.staff.name}: {event.text}")
