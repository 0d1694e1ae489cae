"""Help topics: the Markdown pages under docs/ that are read in play, those of plugins, and those that staff write."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from commands.manual import tutorial
from game import theme, wording
from game.registry import RULESETS
from game.screen import Block, Grid, Line, heading
from world.core import settings
from world.core.app import App, app
from world.theme import help_pages

_HERE = Path(__file__).parent
# A wheel carries docs/ beside this file; a checkout has it at the top.
_FOLDER = _HERE / "docs" if (_HERE / "docs").is_dir() else _HERE.parent.parent / "docs"
_TOPICS = (
    "start",
    "playing",
    "rules",
    "record",
    "plots",
    "groups",
    "subjects",
    "secrets",
    "dice",
    "scenes",
    "community",
    "building",
    "triggers",
    "staff",
    "moderation",
    "theme",
    "settings",
)

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_OWN_IMAGE = re.compile(r"/theme/[\w.-]+")
_COMMENT = re.compile("<!--.*?-->")
_BY_THEIR_KEYS = ("building", "settings", "theme", "triggers")
"""Pages that speak of the Attributes by their own names, whatever the game calls them."""


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Draw an image from the theme's folder. Any other is only its description, so no reader calls on another host."""
    image = tokens[index]
    if _OWN_IMAGE.fullmatch(str(image.attrGet("src"))):
        return RendererHTML.image(renderer, tokens, index, options, env)
    return escape(image.content)


MARKDOWN.add_render_rule("image", _image)


@dataclass
class Page:
    name: str
    source: str
    title: str = ""
    opening: list[Block] = field(default_factory=list)
    sections: dict[str, list[Block]] = field(default_factory=dict)


def register(app: App) -> None:
    for name in (*_TOPICS[:3], *RULESETS, *_TOPICS[3:]):
        if source := _built_in(name):
            app.help(name, source)


def pages() -> dict[str, Page]:
    """The pages that are listed: all but those of rulesets that are switched off. Show one only through `find`."""
    off = {name for name, rules in RULESETS.items() if not settings.rates()[settings.enabled(rules)]}
    return {name: _read(name, source) for name, source in _sources().items() if name not in off}


def find(name: str) -> Page | None:
    """A page as it reads now, listed or not. The tutorial is made from the world, unless it has been replaced."""
    if (source := _sources().get(name)) is None:
        return None
    return _read(name, tutorial.from_the_world(source) if source == _built_in("start") else source)


def replaced(name: str) -> Page | None:
    """The built-in page that one of staff's has taken the place of. Other help points to it, so it can still be read."""
    if name not in help_pages.texts() or (source := _built_in_sources().get(name)) is None:
        return None
    return _read(name, tutorial.from_the_world(source) if source == _built_in("start") else source)


def as_html(markdown: str) -> str:
    """A page's text for the web. HTML in it stays text, and a link to another page leads to that one."""
    html = re.sub(
        r'href="([\w-]+)\.md(#[\w-]*)?"', r'href="/help/\1/"', MARKDOWN.render(_COMMENT.sub("", markdown))
    )
    return html.replace("<table>", '<div class="scrolls" tabindex="0"><table>').replace(
        "</table>", "</table></div>"
    )


def _sources() -> dict[str, str]:
    return _built_in_sources() | help_pages.texts()


def _built_in_sources() -> dict[str, str]:
    return {
        name: source
        if name in _BY_THEIR_KEYS or name == "start"
        else _reworded(source, settings.rates()[theme.LABELS])
        for name, source in app.help_pages.items()
    }


@lru_cache(maxsize=100)
def _reworded(source: str, labels: str) -> str:
    """`labels` is only the cache's key."""
    return wording.reword(source)


@cache
def _built_in(name: str) -> str:
    path = _FOLDER / f"{name}.md"
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@lru_cache(maxsize=2 * theme.MOST_PAGES)
def _read(name: str, source: str) -> Page:
    page = Page(name, _COMMENT.sub("", source), name.capitalize())
    blocks = page.opening
    for node in SyntaxTreeNode(MARKDOWN.parse(page.source)).children:
        if node.tag == "h1":
            page.title = _text(node)
        elif node.tag == "h2":
            blocks = page.sections.setdefault(_text(node), [])
        else:
            blocks += _blocks(node, "Step " if name == "start" else "")
    return page


def _blocks(node: SyntaxTreeNode, step: str) -> list[Block]:
    if node.type == "heading":
        return [heading(_text(node))]
    if node.type in ("fence", "code_block"):
        return [Line(line, "code") for line in node.content.splitlines()]
    if node.type == "bullet_list":
        return [Line(_text(item), "item") for item in node.children]
    if node.type == "ordered_list":
        return [
            Line(_text(item), label=f"{step}{number}")
            for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1)))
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
    if node.type == "hardbreak":
        return "\n"
    if node.type in ("list_item", "bullet_list", "ordered_list", "blockquote"):
        return "\n".join(map(_text, node.children))
    if node.type == "link" and re.match("https?:|mailto:", address := str(node.attrs["href"])):
        text = "".join(map(_text, node.children))
        return text if node.markup == "autolink" else f"{text} ({address})"
    return "".join(map(_text, node.children)) if node.children or node.type == "inline" else node.content
