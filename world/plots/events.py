"""What happens to plots. Each event is published after the plot has been saved."""

from game.conflict import Person
from world.core.events import Event
from world.models import Plot, PlotStep, Title
from world.roleplay.scenes import Scene


class PlotStarted(Event, frozen=True):
    plot: Plot


class PlotMoved(Event, frozen=True):
    """A step, a lost roll, the clock or a second look has been entered in its history. The track may not have moved."""

    plot: Plot
    step: PlotStep
    scene: Scene | None = None
    """Where a player made the step."""


class PlotFinished(Event, frozen=True):
    plot: Plot
    why: str = ""
    """A sentence, if it did not simply run its course."""
    cause: Person | None = None
    """Whose words `why` may hold."""
    scene: Scene | None = None


class TitleGiven(Event, frozen=True):
    """It has a new holder, or is a group's to give."""

    title: Title
    plot: Plot
    loser: int | None = None
