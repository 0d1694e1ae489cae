"""The verbs of a feegle room."""

from commands.base import Verbs, commands_in
from commands.feegle import verbs as _verbs
from game.registry import RULESETS
from world.core.app import App


class RulesetCmdSet(Verbs):
    key = "feegle"
    verbs = commands_in(_verbs)


def register(app: App) -> None:
    app.ruleset(RULESETS["feegle"], RulesetCmdSet.verbs)
