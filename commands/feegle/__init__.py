"""The verbs of a feegle room."""

from commands.base import commands_in
from commands.feegle import verbs
from game.registry import RULESETS
from world.core.app import App


def register(app: App) -> None:
    app.ruleset(RULESETS["feegle"], commands_in(verbs))
