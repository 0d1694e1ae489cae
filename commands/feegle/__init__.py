"""The verbs of a feegle room."""

from commands.base import Verbs, commands_in
from commands.feegle import verbs as _verbs


class RulesetCmdSet(Verbs):
    key = "feegle"
    verbs = commands_in(_verbs)
