"""The verbs of a rocket room."""

from commands.base import Verbs, commands_in
from commands.rocket import attacking, bidding, growing, narrating
from game.registry import RULESETS
from world.core.app import App


class RulesetCmdSet(Verbs):
    key = "rocket"
    verbs = commands_in(narrating, bidding, attacking, growing)


def register(app: App) -> None:
    app.ruleset(RULESETS["rocket"], RulesetCmdSet.verbs)
