import pytest

from game import worldfile
from tests.game.table import rounds
from world.models import Plot
from world.worldfiles import importing


@pytest.fixture
def load(game):
    """Import some TOML into the running game."""

    def load(text):
        with game.committing():
            return importing.apply(worldfile.read(f"format = 1\n{text}".encode()))

    return load


@pytest.fixture
def push(game):
    """Someone narrates a step, which becomes a fact, and then the plot's pace passes."""

    def push(player, number=1, times=1):
        for _ in range(times):
            player.does(f"plot/push {number} = The work goes on.")
            game.wait("30m")
            game.wait("2d")

    return push


@pytest.fixture
def step(game):
    """Someone rolls against a plot's dice, and wins or loses whatever the pools are."""

    def step(player, command, wins=True):
        game.load_dice([])
        screen = player.does(command)
        player.does("bid all")
        mine, theirs = (side["dice"] for side in player.conflict["sides"])
        game.load_dice(rounds("aaa" if wins else "rrr", mine, theirs))
        screen += player.does("ready")
        game.wait("5m")
        return screen + player.read()

    return step


def at(number=1):
    plot = Plot.objects.get(pk=number)
    return plot.at if plot.is_open else plot.status
