"""A trigger, once read."""

from dataclasses import dataclass
from typing import Any, Literal

from game.triggers.situation import Situation
from game.triggers.vocabulary import Word


@dataclass(frozen=True)
class Phrase:
    word: Word
    values: tuple[object, ...]
    source: str

    def __call__(self, now: Situation) -> Any:
        return self.word.function(now, *self.values)


@dataclass(frozen=True)
class Logic:
    operator: Literal["and", "or", "not"]
    parts: tuple["Phrase | Logic", ...]


@dataclass(frozen=True)
class Script:
    event: Phrase
    condition: Phrase | Logic | None
    effects: tuple[Phrase, ...]

    @property
    def event_name(self) -> str:
        return self.event.word.pattern[0]

    def awaits(self, now: Situation) -> bool:
        return self.event_name == now.occasion.event and bool(self.event(now))

    def holds(self, now: Situation, answers: list[tuple[str, bool]] | None = None) -> bool:
        """Whether the condition is met. Every part is asked, and its answer added to `answers`."""
        return self.condition is None or _holds(self.condition, now, [] if answers is None else answers)


def _holds(node: Phrase | Logic, now: Situation, answers: list[tuple[str, bool]]) -> bool:
    if isinstance(node, Phrase):
        answers.append((node.source, bool(node(now))))
        return answers[-1][1]
    parts = [_holds(each, now, answers) for each in node.parts]
    return all(parts) if node.operator == "and" else any(parts) != (node.operator == "not")
