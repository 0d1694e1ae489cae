"""The plots and groups of a world file."""

import re
from collections.abc import Mapping

from msgspec import Struct

from game.plots import spec as plot_spec
from game.plots.spec import PlotSpec
from game.record import subjects
from game.refusal import Refusal
from game.registry import default_ruleset
from game.text import bare, clean, fold, sentence
from game.toml_reading import at, convert, table_of

MOST_PLOTS = 2000
MOST_GROUPS = 200
_KEY = re.compile(r"(?!\d+$)[\w-]{1,40}")


class GroupSpec(Struct, omit_defaults=True):
    name: str
    description: str = ""
    open: bool = False


def _check_key(key: str) -> None:
    if not _KEY.fullmatch(key):
        raise Refusal("A key is one word of up to 40 letters, digits or hyphens, and is not a number.")


def groups(raw: object) -> dict[str, GroupSpec]:
    found: dict[str, GroupSpec] = {}
    if len(table := table_of(raw)) > MOST_GROUPS:
        raise Refusal(f"A game has at most {MOST_GROUPS} groups.")
    for key, each in table.items():
        with at(key):
            _check_key(key)
            group = convert(each, GroupSpec)
            group.name = subjects.checked(group.name)
            group.description = sentence(clean(group.description), "The description")
            if any(
                subjects.forms(other.name)["folded"] == subjects.forms(group.name)["folded"]
                for other in found.values()
            ):
                raise Refusal(f"Another group of this file is called {group.name}.")
            found[key] = group
    return found


def plots(raw: object) -> dict[str, PlotSpec]:
    """The plots, each checked by itself. What they refer to may be in the game, so importing checks that."""
    if len(table := table_of(raw)) > MOST_PLOTS:
        raise Refusal(f"A file has at most {MOST_PLOTS:,} plots.")
    found = {}
    for key, each in table.items():
        with at(key):
            _check_key(key)
            found[key] = _plot(each)
    return found


def _plot(raw: object) -> PlotSpec:
    table = table_of(raw, PlotSpec.__struct_fields__)
    for name in table.keys() & {"pace", "every", "changes"}:
        table[name] = str(table[name])  # `pace = 0` is a number to TOML
    with plot_spec.field("next"):
        given = table.get("next", {})
        if isinstance(given, Mapping):
            table["next"] = {way: fold(str(key)) for way, key in table_of(given).items()}
        else:
            table["next"] = plot_spec.parse_next(str(given))
    plot = convert(table, PlotSpec)
    plot.ruleset, plot.group = plot.ruleset or default_ruleset().name, bare(plot.group)
    plot_spec.tidy(plot)
    plot_spec.check(plot)
    return plot


def starting(found: Mapping[str, PlotSpec]) -> list[str]:
    """The keys of the plots that importing starts: those that are not another's `next`, and the first of any ring."""
    waiting = {each for key, plot in found.items() for each in plot.next.values() if each != key}
    first = [key for key, plot in found.items() if key not in waiting]
    reached: set[str] = set()
    for key in (*first, *found):
        if key not in reached and key not in first:
            first.append(key)
        following = [key]
        while following:
            if (each := following.pop()) in found and each not in reached:
                reached.add(each)
                following += found[each].next.values()
    return [key for key in first if found[key].start]
