"""Help topics: the Markdown pages under docs/ that are for players, builders and staff, and those of plugins."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.registry import RULESETS
from game.screen import Block, Grid, Line, heading
from world.core.app import App, app

_HERE = Path(__file__).parent
# A wheel carries docs/ beside this file; a checkout has it at the top.
_FOLDER = _HERE / "docs" if (_HERE / "docs").is_dir() else _HERE.parent.parent / "docs"
_TOPICS = (
    "start",
    "playing",
    "rules",
    "record",
    "subjects",
    "dice",
    "scenes",
    "community",
    "email",
    "building",
    "triggers",
    "staff",
    "settings",
)

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass
class Page:
    name: str
    source: str
    title: str = ""
    opening: list[Block] = field(default_factory=list)
    sections: dict[str, list[Block]] = field(default_factory=dict)


def register(app: App) -> None:
    for name in (*_TOPICS[:3], *RULESETS, *_TOPICS[3:]):
        if (path := _FOLDER / f"{name}.md").is_file():
            app.help(name, path.read_text(encoding="utf-8"))


def pages() -> dict[str, Page]:
    return {name: _read(name, source) for name, source in app.help_pages.items()}


@cache
def _read(name: str, source: str) -> Page:
    page = Page(name, re.sub("<!--.*?-->", "", source), name.capitalize())
    blocks = page.opening
    for node in SyntaxTreeNode(MARKDOWN.parse(page.source)).children:
        if node.tag == "h1":
            page.title = _text(node)
        elif node.tag == "h2":
            blocks = page.sections.setdefault(_text(node), [])
        else:
            blocks += _blocks(node)
    return page


def _blocks(node: SyntaxTreeNode) -> list[Block]:
    if node.type == "heading":
        return [heading(_text(node))]
    if node.type in ("fence", "code_block"):
        return [Line(line, "code") for line in node.content.splitlines()]
    if node.type == "bullet_list":
        return [Line(_text(item), "item") for item in node.children]
    if node.type == "ordered_list":
        return [
            Line(_text(item), label=f"Step {number}") for number, item in enumerate(node.children, start=1)
        ]
    if node.type == "table":
        head, *rows = [
            [_text(cell) for cell in row.children] for part in node.children for row in part.children
        ]
        return [Grid(head, rows)]
    return [Line(_text(node))]


def _text(node: SyntaxTreeNode) -> str:
    if node.type == "code_inline":
        return f"'{node.content}'"
    if node.type == "softbreak":
        return " "
    return "".join(map(_text, node.children)) if node.children or node.type == "inline" else node.content
