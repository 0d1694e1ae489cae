"""Which lines are the game's, and which a room's exits and verbs may have."""

import difflib
from collections.abc import Iterable
from typing import Any

from commands import habits
from commands.parser import by_name, verb_of
from game.registry import RULESETS
from game.text import excerpt
from game.triggers.verbs import has_blanks
from typeclasses import verbs
from world.core.app import App

_PRIVATE = (
    *("password", "passwd", "newpassword", "email", "connect", "create", "pcreate", "login", "invitation"),
    *("whisper", "mutter", "page", "npage", "pemit", "pub", "think", "report", "request"),
    *("mail", "reply", "narrate", "notes"),
)
"""Verbs, here or on other servers, whose words are not for the room. A slip of the fingers in one is kept from it too."""
_PRIVATE_ELSEWHERE = frozenset({"cd", "ch", "chat", "dm", "msg", "pg", "pm", "tell"})
_SPEECH = frozenset({"say", "pose", "emit", "ooc", "think", "page", "whisper", "pub"})
"""Commands that take any words, so that a refusal from one never means that the line was meant for the room."""
_SAFETY = frozenset(
    {
        "password",
        "email",
        "block",
        "report",
        "request",
        "veto",
        "mute",
        "unmute",
        "ban",
        "unban",
        "boot",
        "purge",
    }
)
"""Commands whose player must know if they did not work."""
_LEFT_TO_ROOMS = frozenset({"look", "examine", "go"})
"""Other servers' words for these, such as `read` and `move`, are ordinary verbs for a room to have."""
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PLACES = {
    key: (row, column + row / 2) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)
}
_LONG = 6
"""A verb of this many letters can still be recognised after any one slip, or two small ones."""


def register(app: App) -> None:
    app.verb_caution, app.exit_caution = verb_caution, exit_caution


def _command(verb: str) -> Any:
    """The command of this name, wherever it works and whoever may use it, or None."""
    cmdsets = (
        verbs.shared(verbs.PLAYER),
        *map(verbs.of_ruleset, RULESETS.values()),
        verbs.shared(verbs.GUEST),
    )
    return next((by_name(each)[verb] for each in cmdsets if verb in by_name(each)), None)


def _is_for_builders(command: Any) -> bool:
    return "perm(Builder)" in command.locks


def is_habit(verb: str) -> bool:
    """Whether a verb is another server's name for one of the game's, which then comes before a room's."""
    return verb in habits.SAME_AS and habits.SAME_AS[verb] not in _LEFT_TO_ROOMS


def keeps_its_refusals(command: Any) -> bool:
    """Whether a line that a command refuses is still never the room's."""
    return command.key in _SPEECH | _SAFETY


def _are_neighbours(one: str, other: str) -> bool:
    if one not in _PLACES or other not in _PLACES:
        return False
    return all(abs(here - there) <= 1 for here, there in zip(_PLACES[one], _PLACES[other], strict=True))


def _could_mean(typed: str, verb: str) -> bool:
    """Whether a word is a verb, perhaps with a letter added, dropped, swapped, or missed for the key beside it."""
    if typed == verb or len(verb) < 3:
        return typed == verb
    if len(verb) >= _LONG and difflib.SequenceMatcher(None, typed[:40], verb).ratio() >= 0.75:
        return True
    if len(typed) == len(verb):
        wrong = [(mine, its) for mine, its in zip(typed, verb, strict=True) if mine != its]
        if len(wrong) == 1:
            return _are_neighbours(*wrong[0])
        return any(
            typed == verb[:at] + verb[at + 1] + verb[at] + verb[at + 2 :] for at in range(len(verb) - 1)
        )
    shorter, longer = sorted((typed, verb), key=len)
    return len(longer) == len(shorter) + 1 and any(
        longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer))
    )


def may_fill_blanks(line: str, channels: Iterable[str] = ()) -> bool:
    """Whether a room may read a line. It may not if that could have been meant for the game, or for one of `channels`."""
    line = line.lstrip("+@ ")
    if "=" in line or not line[:1].isalnum():
        return False
    verb = verb_of(line)[0].strip(".,;:!?")
    if command := _command(verb):
        return _is_for_builders(command)
    if is_habit(verb) or verb in _PRIVATE_ELSEWHERE or "/" in line.split()[0]:
        return False
    return not any(_could_mean(verb, each) for each in (*_PRIVATE, *channels))


def is_never_a_rooms(verb: str) -> bool:
    """Whether no typed line could reach a room's verb."""
    if has_blanks(verb):
        return not may_fill_blanks(verb)
    first = verb_of(verb)[0]
    command = _command(habits.SAME_AS.get(first, first))
    is_for_everyone = command is not None and "perm(" not in command.locks
    return "=" in verb or (is_for_everyone and keeps_its_refusals(command))


def verb_caution(verb: str) -> str:
    """What a builder should know, if the game takes some or all of the lines that a room's verb waits for."""
    first, rest = verb_of(verb)
    if "=" in verb:
        return "It never runs, since a line with = in it may be private, and no room is shown one."
    if is_never_a_rooms(verb):
        fixed = ", or a fixed phrase with no blanks" if has_blanks(verb) else ""
        return (
            f"It never runs, since a line that starts with '{excerpt(first, 30)}' may be meant for the game. "
            f"Choose another verb{fixed}."
        )
    command = _command(first)
    if command is not None and _is_for_builders(command):
        return "" if rest else f"For builders, the game's own '{first}' comes first."
    if command is not None or is_habit(first):
        return f"The game's own '{first}' comes first, so this runs only if the game cannot use the line. Try it."
    return ""


def exit_caution(name: str) -> str:
    """What a builder should know, if an exit's name or alias starts with one of the game's verbs."""
    if (command := _command(verb_of(name)[0])) is None:
        return ""
    who = (
        "builders" if _is_for_builders(command) else "staff" if "perm(Admin)" in command.locks else "players"
    )
    return f"'{name}' is a verb of the game's, so {who} must type 'go {name}' for that exit."
