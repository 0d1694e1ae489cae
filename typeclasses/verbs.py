"""The command sets, named by dotted path because typeclasses sit below commands.

No command keeps state, so one instance of each set serves every player. That saves a hundred objects a
character, and lets Evennia's merge cache hit across the whole game.
"""

from functools import cache
from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.utils.utils import class_from_module

from game.ruleset import AnyRuleset

GUEST = "commands.cmdsets.GuestCmdSet"
PLAYER = "commands.cmdsets.PlayerCmdSet"

NOTHING_NEARBY: Any = CmdSet()
"""Tells Evennia not to ask every object in the room for commands, which costs a lock check each."""
NOTHING_NEARBY.no_objs = True


@cache
def shared(path: str, priority: int = 0) -> CmdSet:
    cmdset: CmdSet = class_from_module(path)()
    cmdset.priority = priority
    return cmdset


def of_ruleset(rules: AnyRuleset, priority: int = 1) -> CmdSet:
    return shared(f"commands.{rules.name}.RulesetCmdSet", priority)
