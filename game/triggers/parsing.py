"""Reading a trigger. The grammar gives its shape, and the vocabulary gives each phrase its meaning."""

import difflib
import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NoReturn

from lark import Lark, Tree, UnexpectedInput, UnexpectedToken

from game.refusal import Refusal
from game.screen import Line
from game.text import capped, excerpt, listed
from game.triggers.slots import SLOTS, Mismatch, Surroundings, Token
from game.triggers.syntax import Logic, Phrase, Script
from game.triggers.vocabulary import VOCABULARY, Role, Word

LONGEST = 1000
MOST_EFFECTS = 10
DEEPEST = 6

_GRAMMAR = r"""
start: "on"i phrase ["if"i either] "then"i effects
effects: phrase (";" phrase)* ";"?
?either: both ("or"i both)*
?both: single ("and"i single)*
?single: "not"i single -> negation | "(" either ")" | phrase
phrase: (WORD | TEXT)+
TEXT: /"(?:[^"\\]|\\.)*"|“[^”]*”/
WORD: /[<>]=?|=|[^\s;()"“”<>=]+/
%ignore /\s+/
"""
_EXPECTED = {"ON": "on", "THEN": "then", "RPAR": ")", "SEMICOLON": ";"}
_OPERATORS: dict[str, Any] = {"either": "or", "both": "and", "negation": "not"}
_CONTEXT = 24


class Misread(Refusal):
    """A trigger does not parse. `at` is the index of the character at which it goes wrong."""

    def __init__(self, source: str, at: int, message: str) -> None:
        start = max(0, at - _CONTEXT)
        shown = re.sub(r"\s", " ", source[start : at + _CONTEXT])
        super().__init__(
            f"At character {at + 1}: {message}", [Line(shown, "code"), Line(" " * (at - start) + "^", "code")]
        )
        self.at = at


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", start=["start", "either"])


def parse(source: str, around: Surroundings | None = None) -> Script:
    """Read and check a trigger. A refusal points at the word that is wrong."""
    reader = _Reader(capped(source, LONGEST, "That trigger"), around)
    try:
        event, condition, effects = _parser().parse(source, start="start").children
    except UnexpectedInput as error:
        reader.misshapen(error)
    return reader.script(event, condition, effects)


def parse_effect(source: str) -> Phrase:
    """An effect that was checked, and then stored to be done later."""
    tree: Any = _parser().parse(f"on enter then {source}", start="start")
    return _Reader(f"on enter then {source}", None).match("effect", _tokens(tree.children[2].children[0]))


def parse_lock(source: str, around: Surroundings | None = None) -> Script:
    """Read the condition under which someone may pass a locked exit, as a trigger that does nothing."""
    reader = _Reader(capped(source, LONGEST, "That condition"), around)
    try:
        return reader.lock(_parser().parse(source, start="either"))
    except UnexpectedInput as error:
        at = len(source) if error.pos_in_stream is None or not source.strip() else error.pos_in_stream
        reader.fail(at, 'this is not a whole condition. One reads like: holds "Brass Key" or role is staff')


def _tokens(phrase: Any) -> list[Token]:
    return [
        Token(re.sub(r'\\(["\\])', r"\1", each[1:-1]), each.start_pos, quoted=True)
        if each.type == "TEXT"
        else Token(str(each), each.start_pos)
        for each in phrase.children
    ] + [Token("", phrase.children[-1].end_pos)]


class _Reader:
    def __init__(self, source: str, around: Surroundings | None) -> None:
        self._source, self._around = source, around
        self._event: Word | None = None
        self._is_zoned = self._is_lock = False

    def fail(self, at: int, message: str) -> NoReturn:
        raise Misread(self._source, at, message)

    def misshapen(self, error: UnexpectedInput) -> NoReturn:
        shape = "A trigger reads: on <event> if <condition> then <effect>; <effect>."
        if not isinstance(error, UnexpectedToken):
            self.fail(error.pos_in_stream or 0, "this quotation mark has no partner.")
        ended = error.token.type == "$END"
        if ended and "THEN" in error.expected:
            for found in re.finditer(r'"[^"]*"|\w+', self._source):
                if found[0].lower() not in ("the", "then") and difflib.get_close_matches(
                    found[0].lower(), ["then"], cutoff=0.7
                ):
                    self.fail(found.start(), f"'{found[0]}' does not belong here. Did you mean 'then'?")
            starts = "|".join({word.pattern[0] for word in VOCABULARY["effect"]})
            if effect := re.search(rf"\b({starts})\b", self._source, re.IGNORECASE):
                self.fail(effect.start(), f"'{effect[0]}' is an effect, so 'then' must come before it.")
        wanted = (
            listed((f"'{word}'" for name, word in _EXPECTED.items() if name in error.expected), "or")
            or "more"
        )
        where = "the trigger ends too soon" if ended else f"'{excerpt(error.token, 30)}' does not belong here"
        self.fail(
            len(self._source) if ended else error.pos_in_stream or 0, f"{where}; I expected {wanted}. {shape}"
        )

    def script(self, event: Any, condition: Any, effects: Any) -> Script:
        tokens = _tokens(event)
        self._is_zoned = len(tokens) > 3 and [each.word for each in tokens[-3:-1]] == ["in", "zone"]
        on = self.match("event", [*tokens[:-3], Token("", tokens[-3].at - 1)] if self._is_zoned else tokens)
        self._event = on.word
        test = self._logic(condition, 1) if condition else None
        if len(effects.children) > MOST_EFFECTS:
            self.fail(
                _tokens(effects.children[MOST_EFFECTS])[0].at,
                f"a trigger has at most {MOST_EFFECTS} effects.",
            )
        done = tuple(self.match("effect", _tokens(each)) for each in effects.children)
        return Script(on, test, done, self._is_zoned)

    def lock(self, condition: Any) -> Script:
        on = self.match("event", [Token("leave", 0), Token("", 0)])
        self._event, self._is_lock = on.word, True
        return Script(on, self._logic(condition, 1), ())

    def _logic(self, node: Tree[Any], depth: int) -> Phrase | Logic:
        if node.data == "phrase":
            return self.match("condition", _tokens(node))
        if depth > DEEPEST:
            self.fail(max(0, self._source.lower().find("if")), f"conditions nest at most {DEEPEST} deep.")
        return Logic(_OPERATORS[node.data], tuple(self._logic(each, depth + 1) for each in node.children))

    def match(self, role: Role, tokens: Sequence[Token], *, delayed: bool = False) -> Phrase:
        """The pattern that takes all these tokens, the last of which only marks the end."""
        misses: list[tuple[int, Mismatch]] = []
        for word in VOCABULARY[role]:
            place, values, miss = self._fit(word, tokens, delayed)
            if miss is None:
                self._check_use(word, values, tokens[0], delayed)
                return Phrase(word, tuple(values), self._source[tokens[0].at : tokens[-1].at])
            misses.append((place, miss))
        furthest = max(place for place, _ in misses)
        return self._explain(
            role, tokens[furthest], [miss for place, miss in misses if place == furthest], first=not furthest
        )

    def _fit(
        self, word: Word, tokens: Sequence[Token], delayed: bool
    ) -> tuple[int, list[object], Mismatch | None]:
        place, end = 0, len(tokens) - 1
        values: list[object] = []
        try:
            for part in word.pattern:
                if part == "{effect}":
                    if delayed:
                        self.fail(
                            tokens[0].at, "one 'after' cannot hold another. Add the two delays together."
                        )
                    values.append(self.match("effect", tokens[place:], delayed=True).source)
                    place = end
                elif part.startswith("{"):
                    value, size = SLOTS[part[1:-1]](tokens[place:end] or tokens[end:], self._around)
                    if place == end:
                        raise Mismatch("more")
                    values.append(value)
                    place += size
                elif tokens[place].word == part:
                    place += 1
                else:
                    raise Mismatch(words=[part])
        except Mismatch as miss:
            return place, values, miss
        return place, values, None if place == end else Mismatch("nothing more")

    def _check_use(self, word: Word, values: list[object], first: Token, delayed: bool) -> None:
        if self._event is None:
            return
        event = self._event.pattern[0]
        if word.only and event not in word.only:
            self.fail(
                first.at, f"'{first.text}' works only {listed((f"'on {each}'" for each in word.only), 'or')}."
            )
        slots = zip((part for part in word.pattern if part.startswith("{")), values, strict=True)
        is_actors = any(slot == "{flag}" and str(value).startswith("actor:") for slot, value in slots)
        if self._is_zoned and "{exit}" in word.pattern:
            self.fail(first.at, f"'{first.text}' names an exit, so it cannot work in a whole zone.")
        if self._is_lock and word.pattern[0] == "chance":
            self.fail(first.at, "a lock cannot use 'chance', since players would just try again.")
        if (word.actor or is_actors) and not self._event.actor:
            self.fail(first.at, f"'{first.text}' needs an actor, and 'on {event}' has none.")
        if word.gate and delayed:
            self.fail(first.at, f"'{first.text}' is settled before the conflict opens, so it cannot wait.")

    def _explain(self, role: Role, token: Token, misses: list[Mismatch], *, first: bool) -> NoReturn:
        words = list(dict.fromkeys(word for miss in misses for word in miss.words))
        wanted = listed(
            [*(f"'{each}'" for each in words), *dict.fromkeys(miss.wanted for miss in misses if miss.wanted)],
            "or",
        )
        if not token.text and not token.quoted:
            self.fail(token.at, f"the {role} ends too soon; I expected {wanted}.")
        joints = {"event": ["if", "then"], "condition": ["and", "or", "then"], "effect": []}[role]
        near = difflib.get_close_matches(token.word, words if first else words + joints, n=1)
        problem = f"'{excerpt(token.text, 30)}' " + (
            f"is no {role} that I know" if first else "does not belong here"
        )
        self.fail(
            token.at, f"{problem}. Did you mean '{near[0]}'?" if near else f"{problem}; I expected {wanted}."
        )
