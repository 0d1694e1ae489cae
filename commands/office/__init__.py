"""The verbs of an office room."""

from commands.base import commands_in
from commands.office import promises, verbs
from game.registry import RULESETS
from world.core.app import App


def register(app: App) -> None:
    app.ruleset(RULESETS["office"], commands_in(verbs, promises))
    app.home_sections.append(promises.home_section)
