"""The verbs of an office room."""

from commands.base import Verbs, commands_in
from commands.office import verbs as _verbs


class RulesetCmdSet(Verbs):
    key = "office"
    verbs = commands_in(_verbs)
