"""The verbs of a rocket room."""

from commands.base import commands_in
from commands.rocket import attacking, bidding, challenging, growing
from game.registry import RULESETS
from world.core.app import App


def register(app: App) -> None:
    app.ruleset(RULESETS["rocket"], commands_in(challenging, bidding, attacking, growing))
