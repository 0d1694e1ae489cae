"""The words of the language. An event, a condition or an effect is one registered function.

A pattern is literal words and `{slots}`. The function is called with the situation and each slot's value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

type Role = Literal["event", "condition", "effect"]


@dataclass(frozen=True)
class Word:
    pattern: tuple[str, ...]
    function: Callable[..., Any]
    only: tuple[str, ...]
    """The events that it makes sense under; none for all."""
    actor: bool
    """For an event, that it has an actor. For the others, that they need one."""
    gate: bool
    """An effect that is worked out before a conflict opens."""

    @property
    def help(self) -> str:
        return self.function.__doc__ or ""


VOCABULARY: dict[Role, list[Word]] = {"event": [], "condition": [], "effect": []}


def add(
    role: Role,
    pattern: str,
    function: Callable[..., Any],
    *,
    only: tuple[str, ...] = (),
    actor: bool = False,
    gate: bool = False,
) -> None:
    """Add a word to the language."""
    VOCABULARY[role].append(Word(tuple(pattern.lower().split()), function, only, actor, gate))


def glossary(role: Role) -> dict[str, list[str]]:
    """Each meaning, with the ways to write it, such as `has <name>`."""
    found: dict[str, list[str]] = {}
    for word in VOCABULARY[role]:
        only = f" Only on {' or '.join(word.only)}." if word.only else ""
        found.setdefault(word.help + only, []).append(
            " ".join(word.pattern).replace("{", "<").replace("}", ">")
        )
    return found


class _Register:
    def __init__(self, role: Role) -> None:
        self._role: Role = role

    def __call__[F: Callable[..., Any]](
        self, *patterns: str, only: tuple[str, ...] = (), actor: bool = False, gate: bool = False
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            for each in patterns:
                add(self._role, each, function, only=only, actor=actor, gate=gate)
            return function

        return register


event = _Register("event")
condition = _Register("condition")
effect = _Register("effect")
