"""Settings that staff tune in play. Each is declared once, beside the rule that uses it."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from game import clock, text
from game.names import choose
from game.refusal import Refusal


@dataclass(frozen=True)
class Setting[T](ABC):
    name: str
    default: T
    help: str

    @abstractmethod
    def parse(self, typed: str) -> T:
        """The value that was typed, if it is of the right type and in range."""

    @abstractmethod
    def allowed(self) -> str:
        """The values it takes, in words."""

    def show(self, value: T) -> str:
        return str(value)

    def written(self, value: T) -> str:
        """The value as it would be typed."""
        return self.show(value)

    def _refuse(self) -> Refusal:
        return Refusal(f"{self.name} takes {self.allowed()}. Its default is {self.show(self.default)}.")


@dataclass(frozen=True)
class Duration(Setting[int]):
    low: int = 1
    high: int = 10 * clock.YEAR

    def parse(self, typed: str) -> int:
        seconds = clock.parse_duration(typed)
        if not self.low <= seconds <= self.high:
            raise self._refuse()
        return seconds

    def allowed(self) -> str:
        return f"a duration from {self.show(self.low)} to {self.show(self.high)}"

    def show(self, value: int) -> str:
        return clock.exactly(value)


@dataclass(frozen=True)
class Whole(Setting[int]):
    low: int
    high: int

    def parse(self, typed: str) -> int:
        return text.number(typed, self.low, self.high, self.name)

    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"


@dataclass(frozen=True)
class Number(Setting[float]):
    low: float
    high: float

    def parse(self, typed: str) -> float:
        try:
            value = float(text.bare(typed))
        except ValueError:
            raise self._refuse() from None
        if not math.isfinite(value) or not self.low <= value <= self.high:
            raise self._refuse()
        return value

    def allowed(self) -> str:
        return f"a number from {self.show(self.low)} to {self.show(self.high)}"

    def show(self, value: float) -> str:
        return f"{value:.10g}"


@dataclass(frozen=True)
class OneOf(Setting[str]):
    choices: tuple[str, ...]

    def parse(self, typed: str) -> str:
        return choose(typed, self.choices, f"value of {self.name}")

    def allowed(self) -> str:
        return text.listed(self.choices, "or")


@dataclass(frozen=True)
class Switch(Setting[bool]):
    def parse(self, typed: str) -> bool:
        word = text.bare(typed)
        if word not in ("on", "yes", "true", "off", "no", "false"):
            raise self._refuse()
        return word in ("on", "yes", "true")

    def allowed(self) -> str:
        return "on or off"

    def show(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Words(Setting[str]):
    cap: int
    lines: bool = False

    def parse(self, typed: str) -> str:
        value = text.prose(typed) if self.lines else text.sentence(typed)
        if not value:
            raise self._refuse()
        return text.capped(value, self.cap, self.name)

    def allowed(self) -> str:
        return f"text of 1 to {self.cap:,} characters"

    def written(self, value: str) -> str:
        return re.sub("%(?=[rRtTb])", "%%", value) if self.lines else value


class SettingValues:
    """The value of every setting at one moment."""

    def __init__(self, settings: Iterable[Setting[Any]], tuned: Mapping[str, object]) -> None:
        self._values = {each.name: tuned.get(each.name, each.default) for each in settings}

    def __getitem__[T](self, setting: Setting[T]) -> T:
        return cast("T", self._values.get(setting.name, setting.default))

    def seconds(self, name: str) -> int:
        """A duration by its name, which is how a stored absence refers to its rate."""
        return cast("int", self._values[name])
