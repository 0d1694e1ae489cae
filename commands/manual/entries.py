"""A command's help, read from its docstring."""

import inspect
import re
from dataclasses import dataclass
from typing import Any

from game.screen import Block, Hint, Line, faint, heading, title
from game.text import squeeze


@dataclass(frozen=True)
class Entry:
    key: str
    aliases: tuple[str, ...]
    category: str
    summary: str
    usage: tuple[Hint, ...]
    notes: tuple[str, ...]
    examples: tuple[str, ...]

    @classmethod
    def of(cls, command: Any) -> "Entry":
        """A summary line, then paragraphs. Under `Usage:`, four spaces part each syntax from its meaning."""
        summary, *paragraphs = inspect.cleandoc(command.__doc__).split("\n\n")
        usage: list[Hint] = []
        notes: list[str] = []
        examples: list[str] = []
        for paragraph in paragraphs:
            head, *lines = paragraph.split("\n")
            if head == "Usage:":
                usage += (Hint(*re.split(" {4,}", line.strip(), maxsplit=1)) for line in lines)
            elif head == "Example:":
                examples += map(str.strip, lines)
            else:
                notes.append(squeeze(paragraph))
        aliases = tuple(sorted(command.aliases))
        return cls(
            command.key, aliases, command.help_category, summary, tuple(usage), tuple(notes), tuple(examples)
        )

    def usage_hints(self) -> list[Block]:
        return list(self.usage)

    def screen(self) -> list[Block]:
        blocks: list[Block] = [title(f"Help: {self.key} ({self.category})"), Line(self.summary), *self.usage]
        blocks += map(Line, self.notes)
        if self.examples:
            blocks += [heading("For example"), *(Line(each, "code") for each in self.examples)]
        if words := [each for each in self.aliases if each.isalpha()]:
            blocks.append(faint(f"Also typed as: {', '.join(words)}."))
        return blocks
