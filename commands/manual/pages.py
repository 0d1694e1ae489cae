"""Help topics: the Markdown pages under docs/ that are read in play, those of plugins, and those that staff write."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, count
from pathlib import Path

from commands.manual import tutorial
from game import markdown, theme, wording
from game.registry import RULESETS
from game.screen import Block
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
    "story",
    "roster",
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

_BY_THEIR_KEYS = ("building", "settings", "theme", "triggers")
"""Pages that speak of the Attributes by their own names, whatever the game calls them."""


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
    """Split a page into sections, at its second-level headings and at any first-level one after its title."""
    page = Page(name, markdown.for_readers(source), name.capitalize())
    blocks, has_title = page.opening, False
    for node in markdown.parts(source):
        if node.tag == "h1" and not (has_title or page.opening or page.sections):
            page.title, has_title = markdown.as_text(node), True
        elif node.tag in ("h1", "h2"):
            section = markdown.as_text(node)
            repeats = (f"{section} ({number})" for number in count(2))
            blocks = page.sections[
                next(each for each in chain([section], repeats) if each not in page.sections)
            ] = []
        else:
            blocks += markdown.as_blocks(node, "Step " if name == "start" else "")
    return page
