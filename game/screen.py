"""What a player is shown, as data.

A screen is a list of blocks. No block has markup, so there is nothing for a player's text to be
mistaken for; each client's renderer decides on width, colour and borders.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from game import forms

type Style = Literal[
    "text", "title", "board", "heading", "notice", "refusal", "faint", "prose", "aside", "code", "item"
]
type Colour = Literal["", "red", "green", "yellow", "blue", "magenta", "cyan"]


class Line(Struct, frozen=True, tag="line", omit_defaults=True):
    """A paragraph, with an optional label in front. `prose` and `aside` are players' own words.

    `board` is the title of a conflict's prompt. `Sayso.Conflict` carries all that follows it, so a client that
    draws from that can leave the rest out.
    """

    text: str
    style: Style = "text"
    label: str = ""
    colour: Colour = ""
    number: int = 0
    """The stored line that this shows, so that a client can show each once."""
    scene: int = 0
    """The started scene that the stored line is in."""
    corrects: int = 0
    """The stored line whose change this reports."""
    pane: str = ""
    """Where a client that has panes shows this block and the rest of its screen, instead of in the story."""


class Grid(Struct, frozen=True, tag="grid"):
    """Records under column names."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Hint(Struct, frozen=True, tag="hint", omit_defaults=True):
    """Something the reader can type, and what it does."""

    command: str
    meaning: str
    form: forms.Form = ()
    """Given only where a blank has choices. Otherwise it is built from the command's `<blanks>`."""

    def __post_init__(self) -> None:
        if not self.form:
            force_setattr(self, "form", forms.form(self.command))


class Faces(Struct, frozen=True, tag="faces", omit_defaults=True):
    """Dice as they fell."""

    label: str
    faces: Sequence[int]
    note: str = ""
    colour: Colour = ""


Block = Line | Grid | Hint | Faces
type Screen = Sequence[Block]

PANEL_FOLLOWS = Line("", "board")
"""Starts a conflict's prompt that has no title. It is drawn as nothing."""


def in_pane(pane: str, line: Line) -> Line:
    return replace(line, pane=pane)


def title(text: str) -> Line:
    return Line(text, "title")


def heading(text: str) -> Line:
    return Line(text, "heading")


def notice(text: str) -> Line:
    """Something that happened, in the game's own voice."""
    return Line(text, "notice")


def faint(text: str) -> Line:
    return Line(text, "faint")
