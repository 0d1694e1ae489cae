"""Screens as text, for one client's width, charset and needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from anyascii import anyascii
from msgspec import Struct, convert, to_builtins
from twisted.conch.telnet import IAC

from game.screen import PANEL_FOLLOWS, Block, Faces, Grid, Hint, Line, Screen
from server.portal import widths

DEFAULT_WIDTH = 78
NARROWEST = 20

_GAME = "%% "
"""Starts every event in the game's own voice. A player's first line starts with a name, never with this."""
_GUTTER = "| "
"""Starts each later line of a player's text, so that %r cannot begin a line of the game's."""
_INDENT = "  "
_ROOMY = 24
_LABEL_OR_SPEECH = re.compile('(\x1b.*?\x1b\\[0m|"[^"]*"|“[^“”]*”)')
_ANSI = {
    "title": "1;36",
    "heading": "1",
    "notice": "1;32",
    "refusal": "1;31",
    "aside": "35",
    "code": "33",
    "red": "1;31",
    "green": "1;32",
    "yellow": "1;33",
    "blue": "1;34",
    "magenta": "1;35",
    "cyan": "1;36",
}


class Display(Struct, frozen=True):
    width: int | None = None
    """None when the client has not said; it then wraps paragraphs itself."""
    colour: bool = False
    screenreader: bool = False
    encoding: str = "utf-8"
    is_spaced: bool = False
    """A blank line goes before each pose."""
    speech_colour: str = ""
    name_colour: str = ""
    name: str = ""
    """The reader's name. It is given only with `name_colour`, so that other readers can share one rendering."""

    @classmethod
    def chosen(cls, flags: Mapping[str, Any]) -> "Display":
        """What a player has asked for, from their session's protocol flags."""
        return cls(
            width=flags.get("WIDTH"),
            screenreader=bool(flags.get("SCREENREADER")),
            is_spaced=bool(flags.get("SPACING")),
            speech_colour=flags.get("SPEECHCOLOUR", ""),
            name_colour=flags.get("NAMECOLOUR", ""),
            name=flags.get("CHARACTER", "") if flags.get("NAMECOLOUR") else "",
        )


class Rendering:
    """One screen, rendered once for each kind of display that it goes to."""

    def __init__(self, blocks: Screen) -> None:
        self.blocks = blocks
        self._done: dict[Display, str] = {}
        self._encoded: dict[Display, bytes] = {}

    def for_telnet(self, display: Display) -> bytes:
        if (data := self._encoded.get(display)) is None:
            text = self.text(display).replace("\n", "\r\n") + "\r\n"
            data = self._encoded[display] = text.encode(display.encoding, "replace").replace(IAC, IAC + IAC)
        return data

    def text(self, display: Display) -> str:
        if display not in self._done:
            blocks: Screen = [each for each in self.blocks if each != PANEL_FOLLOWS]
            if display.encoding != "utf-8":
                blocks = convert(_respell(to_builtins(blocks), display.encoding), list[Block])
            renderer = _ScreenReaderRenderer() if display.screenreader else _TextRenderer(display)
            self._done[display] = "\n".join(renderer.lines(blocks))
        return self._done[display]


def _respell(value: Any, encoding: str) -> Any:
    """Swap each character that the client lacks for its nearest ASCII, before any width is measured."""
    if isinstance(value, str):
        return "".join(each if each.encode(encoding, "ignore") else anyascii(each) for each in value)
    if isinstance(value, dict):
        return {key: _respell(each, encoding) for key, each in value.items()}
    return [_respell(each, encoding) for each in value] if isinstance(value, list | tuple) else value


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces where there are any, counting wide characters as two columns."""
    measure = len if text.isascii() else widths.columns
    if measure(text) <= width:
        return [text]
    lines: list[str] = []
    line, used = "", 0
    for gap, word in re.findall(r"( *)([^ ]+)", text):
        if used + len(gap) + (size := measure(word)) <= width:
            line, used = line + gap + word, used + len(gap) + size
            continue
        *whole, rest = widths.chop(word, width) if size > width else [word]
        lines += [line, *whole] if line else whole
        line, used = rest, measure(rest)
    return [*lines, line]


class _ScreenReaderRenderer:
    """Plain sentences, one record a line."""

    def lines(self, blocks: Screen) -> Iterator[str]:
        for block in blocks:
            match block:
                case Line():
                    yield from self._line(block)
                case Hint():
                    yield f"{block.meaning.removesuffix('.')}: type {block.command}".removeprefix(": ")
                case Faces():
                    faces = ", ".join(map(str, block.faces))
                    yield _as_sentence(f"{block.label} rolled {faces}; {block.note}".rstrip("; "))
                case Grid():
                    for row in block.rows:
                        cells = zip(block.columns, row, strict=True)
                        yield _as_sentence("; ".join(f"{name}: {cell}" for name, cell in cells if cell))

    def _line(self, line: Line) -> Iterator[str]:
        first, *rest = line.text.expandtabs(1).split("\n")
        first = f"{line.label}: {first}" if line.label else first
        if line.style in ("notice", "refusal"):
            first = f"Game: {first}"
        yield _as_sentence(first) if line.style in ("title", "board", "heading") else first
        yield from (f"Continued: {each.strip()}" for each in rest if each.strip())


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


class _TextRenderer:
    """Columns, rules and colour."""

    def __init__(self, display: Display) -> None:
        self._wraps = display.width is not None
        self._width = max(NARROWEST, display.width or DEFAULT_WIDTH)
        self._display = display

    def lines(self, blocks: Screen) -> Iterator[str]:
        commands = [widths.columns(each.command) for each in blocks if isinstance(each, Hint)]
        column = max((size for size in commands if size <= self._width // 2 - 4), default=0)
        for block in blocks:
            match block:
                case Line(style="prose" | "aside"):
                    if self._display.is_spaced and block.style == "prose":
                        yield ""
                    yield self._highlighted("\n".join(self._line(block)))
                case Line():
                    yield from self._line(block)
                case Hint():
                    yield from self._hint(block, column)
                case Faces():
                    faces = " ".join(map(str, block.faces)) + (f" ({block.note})" if block.note else "")
                    yield from self._hang(_INDENT, f"{block.label}: ", faces, block.colour)
                case Grid():
                    yield from self._grid(block)

    def _paint(self, text: str, style: str) -> str:
        is_painted = self._display.colour and text and style in _ANSI
        return f"\x1b[{_ANSI[style]}m{text}\x1b[0m" if is_painted else text

    def _highlighted(self, text: str) -> str:
        """A player's words, with quoted speech and the reader's name in the colours that the reader chose."""
        display = self._display
        if not display.colour or not (display.speech_colour or display.name):
            return text
        name = r"\s+".join(map(re.escape, display.name.split())) or "(?!)"
        painted = []
        for part in _LABEL_OR_SPEECH.split(text):
            colour = display.speech_colour if part.startswith(('"', "“")) else ""
            pieces = [part] if part.startswith("\x1b") else re.split(rf"(?<!\w)({name})(?!\w)", part)
            painted += [
                self._paint(each, display.name_colour if index % 2 else colour)
                for index, each in enumerate(pieces)
            ]
        return "".join(painted)

    def _hang(
        self, margin: str, lead: str, text: str, style: str = "", *, fold: bool = True
    ) -> Iterator[str]:
        """A paragraph with a hanging indent, which starts with `lead` in the colour of `style`."""
        whole, inner = (lead + text).expandtabs(4), margin + _INDENT
        fits = not fold or widths.columns(margin + whole) <= self._width
        first, *rest = [whole] if fits else wrap(whole, self._width - len(inner))
        yield margin + self._paint(first[: len(lead)], style) + first[len(lead) :]
        yield from (inner + each for each in rest)

    def _line(self, line: Line) -> Iterator[str]:
        first, *rest = line.text.split("\n")
        fold = self._wraps or (line.style in ("text", "faint", "item") and not line.label)
        if line.label and line.style in ("title", "board", "notice"):
            first = f"[{line.label}] {first}"
        if line.style in ("title", "board"):
            yield from self._title(first)
        elif line.style == "heading":
            yield from self._hang("", f"{first}:", "", "heading")
        elif line.style in ("notice", "refusal"):
            yield from self._hang("", _GAME, first, line.style, fold=fold)
        elif line.style in ("prose", "aside"):
            yield from self._hang("", f"[{line.label}] " if line.label else "", first, "aside", fold=fold)
        elif line.style == "code":
            yield from self._hang(_INDENT, first, "", "code", fold=fold)
        elif line.label or line.style == "item":
            lead = f"{line.label}: " if line.label else "- "
            margin = _INDENT * 2 if line.label and line.style == "item" else _INDENT
            yield from self._hang(margin, lead, first, line.colour or "heading", fold=fold)
        else:
            yield from wrap(first, self._width)
        for each in rest:
            yield from self._hang("", _GUTTER, each, fold=fold)

    def _title(self, text: str) -> Iterator[str]:
        for part in wrap(text, self._width - 6):
            yield self._paint(f"== {part} " + "=" * (self._width - widths.columns(part) - 4), "title")

    def _hint(self, hint: Hint, column: int) -> Iterator[str]:
        size, room = widths.columns(hint.command), self._width - column - 4
        if size <= column and room >= _ROOMY:
            first, *rest = wrap(hint.meaning, room)
            yield f"{_INDENT}{self._paint(hint.command, 'code')}{' ' * (column - size)}  {first}"
            yield from (" " * (column + 4) + each for each in rest)
        else:
            yield from self._hang(_INDENT, hint.command, "", "code")
            yield from (" " * 6 + each for each in wrap(hint.meaning, self._width - 6) if each)

    def _grid(self, grid: Grid) -> Iterator[str]:
        rows = [
            [" ".join(cell.split("\n")).expandtabs(1) for cell in row] for row in (grid.columns, *grid.rows)
        ]
        sizes = [max(widths.columns(row[column]) for row in rows) for column in range(len(grid.columns))]
        room = self._width - 2 * len(sizes)
        while sum(sizes) > room and max(sizes) > _ROOMY:
            sizes[sizes.index(max(sizes))] -= 1
        if sum(sizes) > room:
            yield from self._records(rows[0], rows[1:])
            return
        for number, row in enumerate(rows):
            cells = [wrap(cell, size) for cell, size in zip(row, sizes, strict=True)]
            for depth in range(max(map(len, cells))):
                parts = (cell[depth] if depth < len(cell) else "" for cell in cells)
                text = "  ".join(
                    part + " " * (size - widths.columns(part))
                    for part, size in zip(parts, sizes, strict=True)
                )
                yield _INDENT + self._paint(text.rstrip(), "" if number else "heading")

    def _records(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
        """A table too wide for the screen, as a paragraph a row."""
        for first, *cells in rows:
            rest = "".join(f"; {name}: {cell}" for name, cell in zip(columns[1:], cells, strict=True) if cell)
            yield from self._hang(_INDENT, f"{columns[0]}: {first}", rest, "heading")
