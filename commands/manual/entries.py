"""A command's help, read from its docstring."""

import inspect
import re
from dataclasses import dataclass
from typing import Any

from evennia.commands.command import Command
from evennia.utils.ansi import strip_ansi

from commands.parser import is_our_own
from game import wording
from game.screen import Block, Hint, Line, faint, heading, title
from game.text import squeeze


@dataclass(frozen=True)
class HelpEntry:
    key: str
    aliases: tuple[str, ...]
    category: str
    summary: str
    usage: tuple[Hint, ...]
    notes: tuple[str, ...]
    examples: tuple[str, ...]

    @classmethod
    def of(cls, command: Any) -> "HelpEntry":
        """Read a summary, then paragraphs. Under `Usage:`, four spaces part a syntax from its meaning, if it has one."""
        text = "" if command.__doc__ == Command.__doc__ else inspect.cleandoc(command.__doc__ or "")
        if (
            is_our_own(command) and command.help_category != "building"
        ):  # triggers keep the Attributes' own names
            text = wording.reword(text)
        usage: list[Hint] = []
        notes: list[str] = []
        examples: list[str] = []
        for paragraph in re.split(r"\n\s*\n", text if is_our_own(command) else strip_ansi(text)):
            head, _, body = paragraph.partition(":")
            lines = [line.strip() for line in body.split("\n") if line.strip()]
            if head.lower() == "usage":
                usage += (
                    Hint(syntax, meaning.strip())
                    for syntax, _, meaning in (each.partition("    ") for each in lines)
                )
            elif head.lower() in ("example", "examples"):
                examples += lines
            elif body.startswith("\n  "):  # a list under a heading, such as Evennia's "Switches:"
                notes += [f"{head}:", *lines]
            else:
                notes.append(squeeze(paragraph))
        summary = notes.pop(0) if notes and notes[0] else "It has no description."
        aliases = tuple(sorted(command.aliases))
        return cls(
            command.key, aliases, command.help_category, summary, tuple(usage), tuple(notes), tuple(examples)
        )

    def screen(self) -> list[Block]:
        blocks: list[Block] = [title(f"Help: {self.key} ({self.category})"), Line(self.summary), *self.usage]
        blocks += map(Line, self.notes)
        if self.examples:
            blocks += [heading("For example"), *(Line(each, "code") for each in self.examples)]
        if words := [each for each in self.aliases if each.isalpha()]:
            blocks.append(faint(f"Also typed as: {', '.join(words)}."))
        return blocks
