"""Reading TOML as people write it: keys in any case, and refusals that say where the fault is."""

import difflib
import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import tomli
from msgspec import Struct

from game.refusal import Refusal
from game.text import fold, listed


class _Misplaced(Refusal):
    """A refusal whose message starts with where in the file it arose."""


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _Misplaced(
            f"{place}{'.' if isinstance(refusal, _Misplaced) else ': '}{refusal.message}", refusal.more
        ) from None


def load(data: bytes) -> dict[str, Any]:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"Line {line} is not valid {error.encoding.upper()}. Save the file as UTF-8.") from None
    try:
        return tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        line_text = text.split("\n")[int(found[1]) - 1] if found else ""
        advice = ""
        if set(line_text) & set("“”‘’\u00a0"):
            advice = " That line has curly quotes or a non-breaking space; TOML needs plain ones."
        elif line_text.startswith("```"):
            advice = " That line is a Markdown code fence. Take it out, and the one at the end."
        raise Refusal(f"This is not valid TOML: {error}.{advice}") from None


def table_of(raw: object, known: tuple[str, ...] = ()) -> dict[str, Any]:
    """A TOML table with its keys folded, so that their case does not matter."""
    if not isinstance(raw, Mapping):
        raise Refusal("This should be a table of keys and values.")
    table: dict[str, Any] = {}
    for typed, value in raw.items():
        key = fold(typed)
        if known and key not in known:
            near = difflib.get_close_matches(key, known, n=1)
            raise Refusal(
                f"'{typed}' is not a key here. "
                + (f"Did you mean '{near[0]}'?" if near else f"Use {listed(known, 'or')}.")
            )
        table[key] = _merged(typed, table[key], value) if key in table else value
    return table


def _merged(key: str, first: object, second: object) -> dict[str, object]:
    """[rooms.a] and [Rooms.b] are parts of one table."""
    if not isinstance(first, dict) or not isinstance(second, dict):
        raise Refusal(f"'{key}' is given twice, in different cases.")
    return first | {
        name: _merged(name, first[name], each) if name in first else each for name, each in second.items()
    }


def convert[T: Struct](raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(table_of(raw, kind.__struct_fields__), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error).replace('`$.', '`').replace('`', "'")}.") from None
