"""Opponents' patrols, and what a room's new ruleset does to them."""

from world.building import opponents, patrols
from world.building.events import RulesetChanged
from world.core import clock, ticker
from world.core.app import App
from world.models import Partner


def register(app: App) -> None:
    app.listener(RulesetChanged, lambda event: opponents.follow_ruleset(event.room.id), in_transaction=True)
    app.job(_walk_patrols, every=0)


def _walk_patrols() -> None:
    due = Partner.objects.filter(patrol_due__lte=clock.now())
    ticker.handle_each(due.order_by("patrol_due"), patrols.walk_on)
