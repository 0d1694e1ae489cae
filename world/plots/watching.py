"""Who is told when a plot moves. Its author and anyone who takes part watch it without asking."""

from game.conflict import Person
from game.refusal import Refusal
from world.core.transactions import transaction
from world.models import Plot, PlotWatch

MOST_WATCHERS = 100


def of(plot: Plot) -> set[int]:
    return set(plot.watches.values_list("character", flat=True))


def add(plot: Plot, character: int) -> bool:
    """Returns whether they now watch it, which they do unless it has all the watchers that it can."""
    watchers = of(plot)
    if character not in watchers and len(watchers) < MOST_WATCHERS:
        PlotWatch.objects.create(plot=plot, character=character)
        return True
    return character in watchers


@transaction()
def set_watching(who: Person, plot: Plot, *, is_on: bool) -> None:
    if not is_on:
        plot.watches.filter(character=who.id).delete()
    elif not add(plot, who.id):
        raise Refusal(
            f"Plot {plot.pk} has {MOST_WATCHERS} watchers, which is the most. Read it with 'plot {plot.pk}'."
        )


def forget(character: int) -> None:
    PlotWatch.objects.filter(character=character).delete()
