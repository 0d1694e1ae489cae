"""Runs one of Sayso's own commands without Evennia's handler, which costs a quarter of a pose.

That is done only where the handler would add nothing: no command set is in reach but the game's shared ones, and the
command leaves Evennia's hooks as they are. Anything else, such as a plugin's menu or `at_pre_cmd`, goes to the handler.
"""

from contextlib import suppress
from contextvars import ContextVar
from copy import copy
from functools import cache, reduce
from operator import add, attrgetter
from typing import Any

from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command as EvenniaCommand
from evennia.commands.command import InterruptCommand

from commands import parser
from commands.base import Command
from typeclasses import verbs

_is_running = ContextVar("is_running", default=False)
"""A command that another command runs goes to the handler, which limits how deep that can go."""


def run(session: Any, line: str) -> bool:
    """Run a line, if it is one that needs no handler. Returns whether it was."""
    if not session.puppet or _is_running.get():
        return False
    try:
        cmdset = _shared_set(session)
        matches = parser.parse(line, cmdset, session.puppet, session=session) if cmdset else []
    except Exception:  # the handler will meet it too, and report it
        return False
    if len(matches) != 1 or not _is_plain(matches[0][2]):
        return False
    name, args, shared, _, _, typed_name = matches[0]
    command = copy(shared)
    command.caller, command.account, command.session = session.puppet, session.account, session
    command.cmdname = command.cmdstring = name
    command.raw_cmdname, command.args, command.raw_string = typed_name, args, line
    command.cmdset, command.cmdset_providers = cmdset, session.get_cmdset_providers()
    token = _is_running.set(True)
    try:
        with command.guarded(), suppress(InterruptCommand):
            command.parse()
            command.func()
    finally:
        _is_running.reset(token)
    command.caller.ndb.last_cmd = None
    return True


def _shared_set(session: Any) -> CmdSet | None:
    """All of a connection's commands as one set; None if any set in reach is not one of the game's shared ones."""
    caller, found = session.puppet, []
    for provider in (session, session.account, caller):
        provider.at_cmdset_get(caller=caller, current=verbs.NOTHING_NEARBY)
        nearby, cmdsets = provider.get_cmdsets(caller=caller, current=verbs.NOTHING_NEARBY)
        found += cmdsets
    if nearby is not verbs.NOTHING_NEARBY or not all(map(verbs.is_shared, found)):
        return None
    return _merged(*dict.fromkeys(found))


@cache
def _merged(*cmdsets: CmdSet) -> CmdSet:
    merged: CmdSet = reduce(add, sorted(cmdsets, key=attrgetter("priority")))
    return merged


def _is_plain(command: Any) -> bool:
    """Whether a command is ours, cannot pause, and has no hook or option that the handler would act on."""
    kind = type(command)
    return (
        kind.func is Command.func
        and kind.at_pre_cmd is EvenniaCommand.at_pre_cmd
        and kind.at_post_cmd is EvenniaCommand.at_post_cmd
        and not (command.save_for_next or command.retain_instance)
    )
