"""Finding help by name."""

from collections.abc import Iterable, Sequence
from typing import Any

from commands import habits, room_verbs
from commands.manual.entries import HelpEntry
from commands.manual.pages import Page, find, pages, replaced
from commands.parser import is_our_own, verb_of
from game.names import candidates, choose
from game.refusal import Refusal
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.screen import Block, Hint, Line, heading, title
from game.text import SENTENCE_CAP, bare, capped, excerpt, fold
from typeclasses import verbs
from world.core import settings
from world.theme import help_pages

_FIRST_VERBS = (
    ("look", "See where you are. To leave, type an exit's name."),
    ("say <words>", "Speak."),
    ("pose <action>", "Act."),
    ("chargen/quick", "Get a ready-made character. 'sheet' shows it."),
    ("narrate <what happens>", "It is true unless someone objects."),
    ("object", "See how to dispute what someone has written."),
    ("fight", "In a conflict, take it as it stands, and roll."),
    ("story", "Read what has happened so far."),
    ("hooks", "See what you can do now."),
    ("where", "Find other players."),
    ("page <name> = <words>", "Message one."),
    ("quit", "Leave."),
)
_BUILT_IN = "built-in"
_SHOWN_WHOLE = 3000
"""A page with more characters than this is shown a section at a time."""


def commands() -> list[Any]:
    """Every command that has help, wherever it works."""
    return _commands_of(RULESETS.values())


def listed_commands(in_play: str = "") -> list[Any]:
    """Those of them that are not from a ruleset that is switched off, unless it is the one `in_play`."""
    rates = settings.rates()
    return _commands_of(
        each for each in RULESETS.values() if rates[settings.enabled(each)] or each.name == in_play
    )


def _commands_of(rulesets: Iterable[AnyRuleset]) -> list[Any]:
    cmdsets = [
        verbs.shared(verbs.GUEST),
        verbs.shared(verbs.PLAYER),
        *map(verbs.of_ruleset, rulesets),
    ]
    unique = {type(each): each for cmdset in cmdsets for each in cmdset.commands if each.auto_help}
    return sorted(unique.values(), key=lambda each: (each.key, each.help_category))


def is_for_everyone(command: Any) -> bool:
    return bool(command.is_for_everyone if is_our_own(command) else "cmd:all()" in command.locks)


def is_game_verb(verb: str) -> bool:
    """Whether a room cannot be given a verb: it is one that every player has, or no typed line could reach it."""
    first, rest = verb_of(verb)
    is_everyones = any(first in (each.key, *each.aliases) and is_for_everyone(each) for each in commands())
    return (is_everyones and not rest) or room_verbs.is_never_a_rooms(verb)


def by_category(shown: list[Any]) -> dict[str, list[HelpEntry]]:
    order = [
        "general",
        "talk",
        "scenes",
        "people",
        "post",
        "character",
        "conflict",
        "facts",
        "story",
        *RULESETS,
    ]
    groups: dict[str, list[HelpEntry]] = {name: [] for name in order}
    for entry in map(HelpEntry.of, shown):
        groups.setdefault(entry.category, []).append(entry)
    return {name: entries for name, entries in groups.items() if entries}


def first_evening() -> list[Block]:
    """The few verbs that a newcomer needs, and where the rest are."""
    return [
        title("Help"),
        *(Hint(command, meaning) for command, meaning in _FIRST_VERBS),
        heading("More"),
        Hint("help start", "Learn the game in two minutes."),
        Hint("help all", "List every command and topic."),
        Hint("help <command or topic>", "Read about one."),
    ]


def overview(shown: list[Any]) -> list[Block]:
    groups = by_category(shown)
    return [
        title("Every command and topic"),
        *(
            Line(", ".join(each.key for each in entries), label=name.title())
            for name, entries in groups.items()
        ),
        Line(", ".join(pages()), label="Topics"),
        heading("You can type"),
        Hint("help start", "Learn the game in two minutes."),
        Hint("help <command or topic>", "Read about one."),
    ]


def look_up(typed: str, ruleset: str, nearby: Sequence[Any] = ()) -> list[Block]:
    """A command, a page or a section. Of two commands with one name, that of `ruleset` is meant.

    `nearby` is the reader's commands from elsewhere, such as an object in their room.
    """
    asked = fold(capped(typed, SENTENCE_CAP, "That topic")).lstrip("+@")
    first, _, rest = asked.replace("/", " ").partition(" ")
    entries = [HelpEntry.of(each) for each in (*listed_commands(ruleset), *nearby)]
    if first in RULESETS and (page := find(first)):
        return _topic(page, rest)
    if first not in pages() and not any(first in (each.key, *each.aliases) for each in entries):
        first = habits.SAME_AS.get(first, first).partition("/")[0]
    for entry in entries:  # a name that is no single word, such as "@foo" or "push button"
        if any(name.lstrip("+@") == asked and name != first for name in (entry.key, *entry.aliases)):
            return entry.screen()
    names = [*pages(), *(name for each in entries for name in (each.key, *each.aliases))]
    if not candidates(first, names):
        return _section_anywhere(typed)
    name = choose(
        first,
        names,
        "topic",
        prefer=[*pages(), *(each.key for each in entries)] if first not in names else (),
    )
    named = [each for each in entries if name in (each.key, *each.aliases)]
    wanted = [each for each in named if each.category == (bare(rest) or ruleset)]
    usage = [block for each in wanted or named for block in each.screen()]
    if any(each.category == bare(rest) for each in named) or (page := find(name)) is None:
        return usage
    if rest or name not in help_pages.texts() or replaced(name):
        return _topic(page, rest)
    return [*_topic(page, rest), *usage]  # a page of staff's does not hide the command of its name


def _topic(page: Page, section: str) -> list[Block]:
    """A page or a section. One of staff's points to the page that it replaced, which supplies any section that it lacks."""
    if (original := replaced(page.name)) is None:
        return _page(page, section)
    word, _, rest = section.partition(" ")
    if word == _BUILT_IN:
        return _page(original, rest, f"{page.name} {_BUILT_IN}")
    if section and not candidates(section, page.sections) and candidates(section, original.sections):
        return _page(original, section)
    pointer = Hint(f"help {page.name} {_BUILT_IN}", f"Read the built-in page, {original.title}.")
    return [*_page(page, section), *([] if section else [pointer])]


def _page(page: Page, section: str, topic: str = "") -> list[Block]:
    if section:
        name = choose(section, page.sections, f"section of {page.name}")
        return [title(f"{page.title}: {name}"), *page.sections[name]]
    blocks: list[Block] = [title(page.title), *page.opening]
    if len(page.source) <= _SHOWN_WHOLE or not page.sections:
        return blocks + [block for name, body in page.sections.items() for block in (heading(name), *body)]
    return [
        *blocks,
        heading("Read on"),
        *(Line(f"help {topic or page.name} {name.lower()}", "code") for name in page.sections),
    ]


def _section_anywhere(typed: str) -> list[Block]:
    for name, listed in pages().items():
        if (found := candidates(typed, listed.sections)) and (page := find(name)):
            return _page(page, found[0])
    raise Refusal(f"There is no help on '{excerpt(typed)}'. Type 'help' for a list.")
