"""The plots, groups and roster of a world file."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from game.names import character_name, skeleton
from game.plots import prizes
from game.plots import spec as plot_spec
from game.plots.spec import PlotSpec
from game.record import subjects
from game.refusal import Refusal
from game.registry import RULESETS, default_ruleset
from game.text import SENTENCE_CAP, bare, capped, clean, fold, listed, sentence
from game.toml_reading import at, convert, table_of

MOST_PLOTS = 2000
MOST_GROUPS = 200
MOST_ON_ROSTER = 200
_MOST_EACH = 5
"""Groups, titles or secrets of one roster character."""
_KEY = re.compile(r"(?!\d+$)[\w-]{1,40}")


class GroupSpec(Struct, omit_defaults=True):
    name: str
    description: str = ""
    open: bool = False


class RosterSpec(Struct, omit_defaults=True):
    name: str
    template: str
    ruleset: str = ""
    description: str = ""
    about: str = ""
    hooks: str = ""
    groups: list[str] = []
    titles: list[str] = []
    secrets: list[str] = []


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


def roster(raw: object, templates: Mapping[str, Iterable[str]]) -> dict[str, RosterSpec]:
    """`templates` has the names of the file's own, by ruleset."""
    if len(table := table_of(raw)) > MOST_ON_ROSTER:
        raise Refusal(f"A roster has at most {MOST_ON_ROSTER} characters.")
    found: dict[str, RosterSpec] = {}
    for key, each in table.items():
        with at(key):
            _check_key(key)
            character = _character(convert(each, RosterSpec), templates)
            if any(skeleton(other.name) == skeleton(character.name) for other in found.values()):
                raise Refusal(f"name: Another of this file's characters has a name like {character.name}.")
            found[key] = character
    return found


def _character(spec: RosterSpec, templates: Mapping[str, Iterable[str]]) -> RosterSpec:
    with plot_spec.field("name"):
        spec.name = character_name(clean(spec.name))
    spec.ruleset, spec.template = bare(spec.ruleset) or default_ruleset().name, bare(spec.template)
    if (rules := RULESETS.get(spec.ruleset)) is None:
        raise Refusal(f"ruleset: Use {listed(RULESETS, 'or')}.")
    if spec.template not in (known := [*rules.templates, *templates.get(spec.ruleset, ())]):
        raise Refusal(
            f"template: There is no {spec.ruleset} template '{spec.template}'. Use {listed(known, 'or')}."
        )
    for name in ("description", "about", "hooks"):
        with plot_spec.field(name):
            setattr(spec, name, capped(clean(getattr(spec, name)).strip(), SENTENCE_CAP, "That"))
    for name in ("groups", "titles", "secrets"):
        if len(getattr(spec, name)) > _MOST_EACH:
            raise Refusal(f"{name}: A character has at most {_MOST_EACH}.")
    spec.groups = [bare(each) for each in spec.groups]
    with plot_spec.field("titles"):
        spec.titles = [str(prizes.parse(clean(each), rules.attributes)) for each in spec.titles]
    with plot_spec.field("secrets"):
        spec.secrets = [sentence(clean(each), "A secret") for each in spec.secrets if each.strip()]
    return spec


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
