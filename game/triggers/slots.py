"""What can stand in a pattern's `{slots}`."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from game import creation
from game.clock import MINUTE, YEAR, parse_duration
from game.conflict import SIDES
from game.refusal import Refusal
from game.registry import RULESETS
from game.settings import SettingValues
from game.text import bare, fold, listed, prose
from game.triggers import verbs
from game.triggers.effects import PLACEHOLDER, PLACEHOLDERS

_NAME = re.compile(r"[^\W\d][\w-]{0,29}")
TOKEN_CAP = 60
_HOLDERS = ("actor", "zone", "world")
_AFTER_A_FLAG = ("for", "to", "is", "at", "above", "below")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_COMPARISONS = {
    "is at least": operator.ge,
    "is at most": operator.le,
    "is above": operator.gt,
    "is below": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
    "is": operator.eq,
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


@dataclass(frozen=True)
class Token:
    text: str
    at: int
    """Where it starts in the source."""
    quoted: bool = False

    @property
    def word(self) -> str:
        return "" if self.quoted else fold(self.text)


@dataclass(frozen=True)
class Surroundings:
    """What a trigger is checked against when it is saved. A stored one is read with none."""

    exits: Mapping[str, str] = field(default_factory=dict)
    """Each exit's name, by its folded name and aliases."""
    is_game_verb: Callable[[str], bool] = lambda line: False


class Mismatch(Exception):
    """A slot cannot take this token."""

    def __init__(self, wanted: str = "", words: Iterable[str] = ()) -> None:
        self.wanted, self.words = wanted, list(words)


type Slot = Callable[[Sequence[Token], Surroundings | None], tuple[object, int]]
"""Reads from the tokens that are left, of which there is at least one. Returns a value and how many it took."""


def _one_of(words: Callable[[], Iterable[str]]) -> Slot:
    def read(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
        if tokens[0].word not in (known := list(words())):
            raise Mismatch(words=known)
        return tokens[0].word, 1

    return read


def _whole(low: int, high: int, suffix: str = "") -> Slot:
    def read(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
        digits = tokens[0].word.removesuffix(suffix)
        if not re.fullmatch("-?[0-9]{1,9}", digits) or not low <= int(digits) <= high:
            raise Mismatch(f"a number from {low:,} to {high:,}")
        return int(digits), 1

    return read


def _name(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not _NAME.fullmatch(tokens[0].word):
        raise Mismatch("a name of one word, up to 30 letters")
    return tokens[0].word, 1


def _plot(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not re.fullmatch(r"[\w-]{1,40}", word := fold(tokens[0].text).removeprefix("#")):
        raise Mismatch("a plot's key or number")
    return word, 1


def _flag(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    """A flag's name, after whose it is unless it is the room's. A room's may itself be called "world"."""
    first, second = tokens[0].word, tokens[1].word if len(tokens) > 1 else ""
    if first in _HOLDERS and second not in _AFTER_A_FLAG and _NAME.fullmatch(second):
        return f"{first}:{second}", 2
    return _name(tokens, around)


def _who(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not bare(name := " ".join(each.text for each in tokens)):
        raise Mismatch("a name")
    return name, len(tokens)


def _token(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not tokens[0].quoted or not bare(tokens[0].text) or len(tokens[0].text) > TOKEN_CAP:
        raise Mismatch(f"a token's name in double quotes, of up to {TOKEN_CAP} characters")
    return " ".join(tokens[0].text.split()), 1


def _place_among(names: Sequence[str], first: int) -> Slot:
    def read(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
        if tokens[0].word not in names:
            raise Mismatch(words=names)
        return names.index(tokens[0].word) + first, 1

    return read


def _phrase(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not tokens[0].quoted or not bare(tokens[0].text):
        raise Mismatch("some text in double quotes")
    return tokens[0].text, 1


def _text(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if not tokens[0].quoted or not tokens[0].text.strip():
        raise Mismatch("some text in double quotes")
    for name in map(str.casefold, PLACEHOLDER.findall(tokens[0].text)):
        is_counter = re.fullmatch(f"counter (?:(?:{'|'.join(_HOLDERS)}) )?{_NAME.pattern}", name)
        if name not in PLACEHOLDERS[:-1] and not is_counter:
            raise Mismatch(
                f"text with {listed((f'{{{each}}}' for each in PLACEHOLDERS), 'or')} but not {{{name}}}"
            )
    return prose(tokens[0].text), 1


def _verb(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    _phrase(tokens, around)
    verb = tokens[0].text.strip()
    if around and (wanted := verbs.problem(tokens[0].text)):
        raise Mismatch(wanted)
    if around and (around.is_game_verb(verb) or bare(verb) in around.exits):
        raise Mismatch(
            "a verb of this room's own, with no =: not an exit, and not one of the game's or a misspelling of one"
        )
    return tokens[0].text, 1


def _exit(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    if around and fold(tokens[0].text) not in around.exits:
        raise Mismatch("" if around.exits else "an exit, and this room has none yet", around.exits)
    return fold(tokens[0].text), 1


def _duration(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    for size in (1, 2):
        try:
            seconds = parse_duration(" ".join(each.word for each in tokens[:size]))
        except Refusal:
            continue
        if 0 < seconds <= YEAR:
            return seconds, size
    raise Mismatch("a duration of up to a year, such as 10m or 2 days")


def _interval(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    is_bare_unit = tokens[0].word in ("minute", "hour", "day", "week")
    seconds, size = _duration([Token(f"1 {tokens[0].word}", 0)] if is_bare_unit else tokens, around)
    if int(str(seconds)) < MINUTE:
        raise Mismatch("a duration of at least a minute")
    return seconds, size


def _comparison(tokens: Sequence[Token], around: Surroundings | None) -> tuple[object, int]:
    for words, compare in _COMPARISONS.items():
        if [each.word for each in tokens[: words.count(" ") + 1]] == words.split():
            return compare, words.count(" ") + 1
    raise Mismatch(words=("is", "above", "below", "at least", "at most"))


def _sheet_values(kind: type) -> list[str]:
    names = []
    for rules in RULESETS.values():
        rates = SettingValues(rules.settings, {})
        sheet = creation.from_template(rules, next(iter(rules.templates.values())), rates)
        values = rules.values(creation.alone(sheet, rates), sheet)
        names += [name for name, value in values.items() if isinstance(value, kind)]
    return names


SLOTS: dict[str, Slot] = {
    "name": _name,
    "word": _name,
    "flag": _flag,
    "who": _who,
    "plot": _plot,
    "status": _one_of(lambda: ("draft", "open", "ended", "averted", "failed", "dropped", "lapsed")),
    "token": _token,
    "interval": _interval,
    "role": _one_of(lambda: ("player", "builder", "staff")),
    "weekday": _place_among(_WEEKDAYS, 0),
    "month": _place_among(_MONTHS, 1),
    "day": _whole(1, 31),
    "phrase": _phrase,
    "text": _text,
    "verb": _verb,
    "exit": _exit,
    "duration": _duration,
    "comparison": _comparison,
    "number": _whole(-999_999_999, 999_999_999),
    "hour": _whole(0, 23, ":00"),
    "percent": _whole(0, 100, "%"),
    "dice": _whole(1, 12),
    "side": _one_of(lambda: SIDES),
    "margin": _one_of(lambda: ("basic", "critical", "total")),
    "kind": _one_of(lambda: (kind for rules in RULESETS.values() for kind in rules.kinds)),
    "attribute": _one_of(lambda: (each for rules in RULESETS.values() for each in rules.attributes)),
    "quantity": _one_of(lambda: _sheet_values(int)),
    "quality": _one_of(lambda: _sheet_values(str)),
}
