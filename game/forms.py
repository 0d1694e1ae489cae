"""A command with blanks in it, as data that a client can draw as a form."""

import re
from collections.abc import Sequence

from msgspec import Struct

_BLANK = re.compile(r"<([^<>]+)>")
_OPTIONAL = re.compile(r" ?\[[^\]]*\]|, \.\.\.")


class Field(Struct, frozen=True, omit_defaults=True):
    """A blank. With no choices it takes any text."""

    name: str
    choices: tuple[str, ...] = ()
    is_someone_here: bool = False
    """It takes the name of someone in `Sayso.People`, or of a sparring partner."""


type Form = tuple[str | Field, ...]
"""Fixed text and blanks, in order. Joined, with each blank filled in, they are the command to send."""


def form(usage: str, fields: Sequence[Field] = ()) -> Form:
    """Build the form for a command written as in the manual, such as `attack <name>/<attribute> [= <intent>]`.

    Optional parts are left out, and a closing space stands for the player's own words. `fields` gives the choices
    of the blanks that have any. A command that can be sent as it stands has an empty form.
    """
    if "<" not in usage and "[" not in usage and not usage.endswith(" "):
        return ()
    known = {each.name: each for each in fields}
    pieces = _BLANK.split(_OPTIONAL.sub("", usage) + ("<your words>" if usage.endswith(" ") else ""))
    return tuple(
        known.get(each, Field(each)) if index % 2 else each for index, each in enumerate(pieces) if each
    )
