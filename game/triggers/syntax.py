"""A trigger, once read."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from game.triggers import verbs
from game.triggers.situation import Situation, TriggerEvent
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
    is_zoned: bool = False
    """It listens in every room of its room's zone."""

    @property
    def interval(self) -> int | None:
        """The seconds between its firings, if it is an `on every`."""
        return int(str(self.event.values[0])) if self.event.word.pattern == ("every", "{interval}") else None

    @property
    def verb(self) -> str:
        """The words that it waits for, if it is an `on command`."""
        return str(self.event.values[0]) if self.event.word.pattern == ("command", "{verb}") else ""

    @property
    def has_blanks(self) -> bool:
        """Whether it is a room's verb that reads some of what the player typed."""
        return verbs.has_blanks(self.verb)

    def with_blanks(self, occasion: TriggerEvent) -> TriggerEvent:
        """An event, with what was typed in the blanks of this trigger's verb."""
        blanks = verbs.filled(self.verb, occasion.text) if self.verb else None
        return replace(occasion, number=blanks.number, words=blanks.words) if blanks else occasion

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
