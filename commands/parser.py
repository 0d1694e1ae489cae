"""Finds the verb in a line. Evennia's COMMAND_PARSER setting points here.

Stock matching tries every command against the line, and takes a curly quote for an unknown verb.
"""

import re
from typing import Any

from evennia.commands.cmdset import CmdSet

from game.text import fold

_SHORTHAND = {**dict.fromkeys("\"“”„«'‘’", '"'), ":": ":", ";": ";", "\\": "\\", "?": "?"}
_NO_MATCH = "__nomatch_command"  # Evennia's cmdhandler imports this module, so cannot be imported here
_VERB = re.compile(r"[+@]?([^\s/=]+?)([.,!]*$|[.,](?=\s)|(?=[\s/=]))")

type Match = tuple[str, str, Any, int, float, str]


def verb_of(line: str) -> tuple[str, str]:
    """The verb, folded, and the rest of the line."""
    if line[:1] in _SHORTHAND:
        return _SHORTHAND[line[0]], line[1:]
    found = _VERB.match(line)
    return (fold(found[1]), line[found.end() :]) if found else ("", line)


def by_name(cmdset: CmdSet) -> dict[str, Any]:
    """A set's commands by key and alias. The table is kept on the set, which Evennia caches."""
    table: dict[str, Any] | None = vars(cmdset).get("_by_name")
    if table is None:
        table = {
            name: each for each in cmdset.commands for name in (each.key, *each.aliases) if name != _NO_MATCH
        }
        vars(cmdset)["_by_name"] = table
    return table


def parse(raw_string: str, cmdset: CmdSet, caller: Any, session: Any = None, **kwargs: Any) -> list[Match]:
    verb, rest = verb_of(raw_string)
    command = by_name(cmdset).get(verb)
    if command is None or not command.access(caller, "cmd", session=session):
        return []
    return [(verb, rest, command, len(verb), 1.0, verb)]
