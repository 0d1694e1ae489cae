"""Reading what a builder supposes for a dry run."""

from dataclasses import replace
from typing import Any

from game.names import choose
from game.refusal import Refusal
from game.text import fold, listed
from game.triggers.situation import TriggerEvent
from game.triggers.slots import SLOTS, Mismatch, Token

_SUPPOSED = ("kind", "attribute", "winner", "margin", "text", "hour", "number", "words")


def suppose(event: TriggerEvent, typed: str) -> TriggerEvent:
    """The event, with the fields that are given as in "kind heist, hour 3"."""
    for each in filter(None, map(fold, typed.split(","))):
        word, _, value = each.replace(" is ", " ", 1).partition(" ")
        name = choose(word, _SUPPOSED, "thing to suppose")
        event = replace(event, **{name: _value(name, value)})
    return event


def _value(name: str, typed: str) -> Any:
    if name in ("text", "words"):
        return typed
    try:
        return SLOTS["side" if name == "winner" else name]([Token(typed, 0)], None)[0]
    except Mismatch as miss:
        raise Refusal(f"The {name} must be {miss.wanted or listed(miss.words, 'or')}.") from None
