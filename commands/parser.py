"""Finds the command in a line. Evennia's COMMAND_PARSER setting points here.

Stock matching tries every command against the line, and takes a curly quote for an unknown verb. So Sayso's own
one-word verbs are looked up in a table, and only the rest are left to Evennia's parser.
"""

import re
from functools import cached_property
from typing import Any

from evennia.commands.cmdparser import cmdparser
from evennia.commands.cmdset import CmdSet

from game.text import fold

_SHORTHAND = {**dict.fromkeys("\"“”„«'‘’", '"'), ":": ":", ";": ";", "\\": "\\", "?": "?"}
_VERB = re.compile(r"[+@]?([^\s/=]{1,100}?)([.,!]*+$|[.,](?=\s)|(?=[\s/=]))")

type Match = tuple[str, str, Any, int, float, str]


def verb_of(line: str) -> tuple[str, str]:
    """The verb, folded, and the rest of the line."""
    if line[:1] in _SHORTHAND:
        return _SHORTHAND[line[0]], line[1:]
    found = _VERB.match(line)
    return (fold(found[1]), line[found.end() :]) if found else ("", line)


def is_our_own(command: Any) -> bool:
    """Whether a command derives from `commands.base.Command`, which cannot be imported while Evennia loads this."""
    return hasattr(command, "is_often_capitalised")


class _Index:
    """A command set's commands, sorted for finding. It is kept on the set, which Evennia caches."""

    def __init__(self, cmdset: CmdSet) -> None:
        self._commands = [each for each in cmdset.commands if not each.key.startswith("__") or each.aliases]

    @classmethod
    def of(cls, cmdset: CmdSet) -> "_Index":
        if "_index" not in vars(cmdset):
            vars(cmdset)["_index"] = cls(cmdset)
        index: _Index = vars(cmdset)["_index"]
        return index

    @cached_property
    def by_name(self) -> dict[str, Any]:
        return {name: each for each in self._commands for name in (each.key, *each.aliases)}

    @cached_property
    def by_verb(self) -> dict[str, Any]:
        return {name: each for name, each in self.by_name.items() if is_our_own(each)}

    @cached_property
    def for_evennia(self) -> list[Any]:
        """Plain Evennia commands, and ours with a name such as `@foo` or `push button`."""
        return [
            each
            for each in self._commands
            if not is_our_own(each) or any(verb_of(name) != (name, "") for name in (each.key, *each.aliases))
        ]


def by_name(cmdset: CmdSet) -> dict[str, Any]:
    """A set's commands by key and alias."""
    return _Index.of(cmdset).by_name


def parse(raw_string: str, cmdset: CmdSet, caller: Any, session: Any = None, **kwargs: Any) -> list[Match]:
    """The commands that a line means. As in Evennia, the longest name that fits wins."""
    index, (verb, rest) = _Index.of(cmdset), verb_of(raw_string)
    command = index.by_verb.get(verb)
    matches: list[Match] = []
    if command is not None and command.access(caller, "cmd", session=session):
        matches = [(verb, rest, command, len(verb), 1.0, verb)]
    if index.for_evennia and (theirs := cmdparser(raw_string, index.for_evennia, caller, session=session)):
        name, typed_exactly = theirs[0][0], raw_string.lower().startswith(theirs[0][5])
        if not matches or len(name) > len(verb) or (len(name) == len(verb) and typed_exactly):
            matches = theirs
    return matches
