"""The verbs of an office room."""

from commands.base import Verbs, commands_in
from commands.office import verbs as _verbs
from game.registry import RULESETS
from world.core.app import App


class RulesetCmdSet(Verbs):
    key = "office"
    verbs = commands_in(_verbs)


def register(app: App) -> None:
    app.ruleset(RULESETS["office"], RulesetCmdSet.verbs)
