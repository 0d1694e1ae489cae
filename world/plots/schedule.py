"""When the ticker next has work on a plot. It looks at no other, so an idle plot costs nothing."""

from game.plots import track
from world.core import clock
from world.core.settings import rates
from world.models import Fact, Plot


def save(plot: Plot, waits_for: Fact | None = None) -> None:
    """Save a plot with its `due`. `waits_for` is a locked fact that its ending is ready to change."""
    times = []
    if plot.is_open and waits_for:
        times = [waits_for.locked_until]
    elif plot.is_open:
        times = [track.next_tick(plot, rates()), lapses(plot)]
    plot.due = min((each for each in times if each is not None), default=None)
    plot.waits_for = waits_for.pk if waits_for else None
    plot.save()


def lapses(plot: Plot) -> float | None:
    """When a plot lapses if it does not move. The world's own wait for ever."""
    return None if plot.is_builders else track.lapses(plot, rates())


def review_all() -> None:
    """Have the ticker look again at every plot that depends on the clock, since a rate has changed."""
    Plot.objects.filter(due__gt=clock.now()).update(due=clock.now())


def review_those_waiting_for(fact: Fact) -> None:
    Plot.objects.filter(waits_for=fact.pk).update(due=clock.now())
