"""Sending each game week's story out, once it is over."""

from game.clock import DAY
from world.core import clock
from world.core.events import Event, publish
from world.core.transactions import transaction
from world.models import StoryIssue
from world.story import chronicle

_LEAST_GAP = DAY
"""Real time between two issues, however fast the game clock runs."""


class IssueReady(Event, frozen=True):
    week: int


def send_if_due() -> None:
    """Publish the week that has just ended, if anything happened in it. Weeks that were missed are not made up."""
    finished, latest = chronicle.this_week() - 1, StoryIssue.objects.first()
    if latest and (finished <= latest.week or clock.wall() < latest.sent + _LEAST_GAP):
        return
    with transaction():
        StoryIssue(1, finished, clock.wall() if latest else 0).save()
        if latest and chronicle.between(*chronicle.span_of(finished)).facts:
            publish(IssueReady(finished))
