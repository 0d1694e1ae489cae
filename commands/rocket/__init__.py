"""The verbs of a rocket room."""

from commands.base import Verbs, commands_in
from commands.rocket import attacking, bidding, narrating


class RulesetCmdSet(Verbs):
    key = "rocket"
    verbs = commands_in(narrating, bidding, attacking)
