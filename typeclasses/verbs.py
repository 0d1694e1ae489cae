"""The command sets, named by dotted path because typeclasses sit below commands.

No command keeps state, so one instance of each set serves every player. That saves a hundred objects a
character, and lets Evennia's merge cache hit across the whole game.
"""

from functools import cache
from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.utils.utils import class_from_module

from game.ruleset import AnyRuleset
from world.core.app import app

GUEST = "commands.cmdsets.GuestCmdSet"
PLAYER = "commands.cmdsets.PlayerCmdSet"

NOTHING_NEARBY: Any = CmdSet()
"""Tells Evennia not to ask every object in the room for commands, which costs a lock check each."""
NOTHING_NEARBY.no_objs = True
SOMETHING_NEARBY: Any = CmdSet()
"""Lets Evennia gather the commands of the room and of objects. Exits are found by name, and have none."""
SOMETHING_NEARBY.no_exits = True

_BELOW_OTHERS = -4
"""Added to the priority of each shared set, so that any set made with Evennia's default of 0 outranks them."""
_shared: set[CmdSet] = set()


@cache
def shared(path: str, priority: int = 0) -> CmdSet:
    cmdset: CmdSet = class_from_module(path)()
    cmdset.priority = priority + _BELOW_OTHERS
    _shared.add(cmdset)
    return cmdset


@cache
def of_ruleset(rules: AnyRuleset, priority: int = 1) -> CmdSet:
    """A ruleset's commands, but for any that a plugin replaces."""
    cmdset = CmdSet(key=rules.name)
    cmdset.priority = priority + _BELOW_OTHERS
    _shared.add(cmdset)
    cmdset.add([each for each in app.ruleset_commands[rules.name] if each.key not in app.plugin_verbs])
    return cmdset


def is_shared(cmdset: CmdSet) -> bool:
    return cmdset in _shared


def added_to(holder: Any) -> list[CmdSet]:
    """The sets that have been put on a session, an account or an object, without the blank one that each has."""
    return [each for each in holder.cmdset.cmdset_stack if each.commands or each.mergetype != "Union"]
