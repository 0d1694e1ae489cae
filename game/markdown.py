"""Markdown, as HTML for the web and as blocks for a screen. HTML in it stays text."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from game.refusal import Refusal
from game.screen import Block, Grid, Line, heading
from game.text import capped

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_OWN_IMAGE = re.compile(r"/theme/[\w.-]+")
_SETTING = r"[\w.-]+ ?[:=].*\n"
_FRONT_MATTER = re.compile(
    rf"\A\s*(---|\+\+\+)[ \t]*\n(?:#.*\n|\n)*{_SETTING}(?:{_SETTING}|[ \t#\[\]].*\n|- .*\n|\n)*(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
"""Settings for another game's wiki or site generator, in YAML or TOML."""
_COMMENT = re.compile(
    r"(^```.*?^```|^~~~.*?^~~~|^(?: {4}|\t)[^\n]*|`[^`\n]+`|\\<)|<!--.*?-->", re.DOTALL | re.MULTILINE
)
"""A comment or, in the first group, code in which one is shown as it is."""
_MOST_MARKS = 3_000
_MARK = re.compile(r"[\n!#$%&*+\-:<=>@\[\\\]^_`{}~]")
"""Where the parser stops to look. Each takes it as long as a few hundred letters."""


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Draw an image from the theme's folder. Any other is only its description, so no reader calls on another host."""
    image = tokens[index]
    if _OWN_IMAGE.fullmatch(str(image.attrGet("src"))):
        return RendererHTML.image(renderer, tokens, index, options, env)
    return escape(image.content)


def _heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Give a heading the id by which links name it."""
    words = re.sub(r"[^\w -]", "", tokens[index + 1].content.lower())
    tokens[index].attrSet("id", words.strip().replace(" ", "-"))
    return str(renderer.renderToken(tokens, index, options, env))


_PARSER.add_render_rule("image", _image)
_PARSER.add_render_rule("heading_open", _heading)


def check_size(text: str, cap: int, what: str) -> None:
    if (marks := len(_MARK.findall(capped(text, cap, what)))) > _MOST_MARKS:
        raise Refusal(
            f"{what} has {marks:,} line breaks and marks such as * and [, and the most is {_MOST_MARKS:,}. Split it in two."
        )


def for_readers(source: str) -> str:
    """Markdown without its front matter and its comments."""
    return _COMMENT.sub(lambda found: found[1] or "", _FRONT_MATTER.sub("", source))


def title_of(source: str) -> str:
    """The text of the first top-level heading, as it was typed; empty if there is none."""
    return found[1].strip() if (found := re.search(r"^# +(.+)", for_readers(source), re.MULTILINE)) else ""


def as_html(source: str) -> str:
    """A link to another page of the manual leads to that one."""
    html = re.sub(
        r'href="([\w-]+)\.md(#[\w-]*)?"', r'href="/help/\1/\2"', _PARSER.render(for_readers(source))
    )
    return html.replace("<table>", '<div class="scrolls" tabindex="0"><table>').replace(
        "</table>", "</table></div>"
    )


def parts(source: str) -> list[SyntaxTreeNode]:
    """The headings, paragraphs, lists and so on at the top level."""
    return SyntaxTreeNode(_PARSER.parse(for_readers(source))).children


def as_screen(source: str) -> list[Block]:
    return [block for node in parts(source) for block in as_blocks(node)]


def as_blocks(node: SyntaxTreeNode, step: str = "") -> list[Block]:
    """`step` goes before the number of each item in a numbered list."""
    if node.type == "heading":
        return [heading(as_text(node))]
    if node.type in ("fence", "code_block"):
        return [Line(line, "code") for line in node.content.splitlines()]
    if node.type == "hr":
        return [Line("* * *", "faint")]
    if node.type == "bullet_list":
        return [Line(as_text(item), "item") for item in node.children]
    if node.type == "ordered_list":
        return [Line(as_text(item), label=f"{step}{number}") for number, item in _numbered(node)]
    if node.type == "table":
        head, *rows = [
            [as_text(cell) for cell in row.children] for part in node.children for row in part.children
        ]
        return [Grid(head, rows)]
    return [Line(as_text(node))]


def _numbered(node: SyntaxTreeNode) -> "enumerate[SyntaxTreeNode]":
    return enumerate(node.children, start=int(node.attrs.get("start", 1)))


def as_text(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " " if node.type == "softbreak" else "\n"
    if node.type == "bullet_list":
        return "\n".join(f"- {_indented(item)}" for item in node.children)
    if node.type == "ordered_list":
        return "\n".join(f"{number}. {_indented(item)}" for number, item in _numbered(node))
    if node.type in ("list_item", "blockquote", "table", "thead", "tbody"):
        text = "\n".join(map(as_text, node.children))
        return "\n".join(f"> {line}" for line in text.splitlines()) if node.type == "blockquote" else text
    if node.type == "tr":
        return " | ".join(map(as_text, node.children))
    text = (
        "".join(map(as_text, node.children))
        if node.children or node.type == "inline"
        else node.content.rstrip("\n")
    )
    if (
        node.type == "link"
        and node.markup != "autolink"
        and re.match("https?:|mailto:", str(node.attrs["href"]))
    ):
        return f"{text} ({node.attrs['href']})"
    if node.type == "link" and (topic := re.fullmatch("/help/([^/]+)/(#.*)?", str(node.attrs["href"]))):
        return f"{text} (help {unquote(topic[1])})"
    return {"code_inline": f"'{text}'", "s": f"(struck out: {text})"}.get(node.type, text)


def _indented(item: SyntaxTreeNode) -> str:
    return as_text(item).replace("\n", "\n  ")
