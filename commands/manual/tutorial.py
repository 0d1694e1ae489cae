"""`help start`, made from the world that is there. docs/start.md gives it the words that suit any world."""

import re
from dataclasses import dataclass

from game import creation
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from game.text import listed
from world.characters import chargen
from world.core import settings
from world.models import Partner
from world.plots import lookup as plots
from world.stage import rooms

_OF_THE_STARTER = re.compile(r"<!-- starter: (\w+) -->\n.*?<!-- end -->\n", re.DOTALL)


@dataclass(frozen=True)
class _District:
    """Somewhere to play, and the exits that lead to it from the lobby."""

    name: str
    rules: AnyRuleset
    ways: tuple[str, ...]
    partner: str


def from_the_world(source: str) -> str:
    """Replace the marked parts of the tutorial, which describe the starter world."""
    places = _best_places()
    parts = {"steps": _steps(places[0]) if places else _NOWHERE, "next": _where_next(places)}
    return _OF_THE_STARTER.sub(lambda found: parts[found[1]], source)


_NOWHERE = """\
No room that plays a game can be reached from the lobby yet, so for now there is only talk. Type `look` to see
where you are, and `who` to see who is on. `request <subject> = <text>` reaches staff.
"""


def _is_on(rules: AnyRuleset) -> bool:
    return settings.rates()[settings.enabled(rules)]


def _best_places() -> list[_District]:
    """For each ruleset that is on, its nearest room with a sparring partner, or else its nearest. The best is first."""
    sparring = dict(Partner.objects.filter(is_opponent=False).order_by("-id").values_list("room", "name"))
    best: dict[str, _District] = {}
    for room, ways in rooms.reachable():
        partner = sparring.pop(room.id, "")
        if (rules := room.ruleset) is None or not _is_on(rules):
            continue
        if rules.name not in best or (partner and not best[rules.name].partner):
            best[rules.name] = _District(room.name, rules, ways, partner)
        if not sparring and len(best) == sum(map(_is_on, RULESETS.values())):
            break
    return sorted(best.values(), key=lambda each: (not each.partner, len(each.ways)))


def _steps(place: _District) -> str:
    rules = place.rules
    name, template = next(iter(chargen.offered(rules).items()))
    steps = [f"{_way_to(place)} From anywhere else, type `home` first."] if place.ways else []
    steps = steps or ["Start in the lobby. From anywhere else, type `home` first."]
    steps.append(
        f"Type {_code(f'chargen/quick {name}')} for a ready-made character. {_plain(template.blurb)}"
    )
    if place.partner:
        sheet = creation.from_template(rules, template, settings.rates())
        moves = [rules.practice(place.partner, sheet), *rules.practice_moves()]
        opening = f"You can try it alone, now, against {_plain(place.partner)}, a sparring partner."
        closing = "Sparring changes nothing. Against a player or a plot, what is won and lost is real."
    else:
        moves = [rules.first_move]
        opening = "There is no sparring partner within reach, so your first conflict will be a real one."
        closing = "Type `where` to find other players, and `meetme <name>` to ask to join one."
    steps += (f"{_plain(meaning)} Type {_code(command)}" for command, meaning in moves)
    numbered = "".join(f"{number}. {step}\n" for number, step in enumerate(steps, start=1))
    return f"{opening}\n\n{numbered}\n{closing}{_first_step(rules)}\n"


def _first_step(rules: AnyRuleset) -> str:
    """A sentence that leads on from the practice bout to a real plot, if one is open."""
    own = plots.open_plots().filter(ruleset=rules.name, every=None).order_by("-is_sealed", "id")
    if (plot := own.first()) is None:
        return ""
    return f" Now take a real step, in {_plain(plot.title)}: type {_code(f'plot/push {plot.pk} = <what you do>')}."


def _where_next(places: list[_District]) -> str:
    lines = [
        f"{_code(usage)}: {_plain(meaning)}"
        for each in places[:1]
        for usage, meaning in each.rules.other_moves
    ]
    for each in places[1:]:
        partner = f", with {_plain(each.partner)} to practise on" if each.partner else ""
        lines.append(f"There is also {each.rules.name}{partner}. {_way_to(each)}")
    lines.append("`story` tells you what has happened so far, and `hooks` what you can do now.")
    games = listed(f"`help {each.name}`" for each in RULESETS.values() if _is_on(each))
    lines.append(f"`help playing` covers everyday commands{f', and {games} the rules' if games else ''}.")
    return "".join(f"- {each}\n" for each in lines)


def _way_to(place: _District) -> str:
    if not place.ways:
        return "It is played in the lobby."
    commands = ", then ".join(_code(f"go {each}") for each in place.ways)
    return f"From the lobby, type {commands} to reach {_plain(place.name)}."


def _plain(text: str) -> str:
    """Text in which Markdown finds no markup."""
    return re.sub(r"([\\`*_\[\]<>&])", r"\\\1", text)


def _code(command: str) -> str:
    fence = "`" * (command.count("`") + 1)
    return f"{fence} {command} {fence}" if "`" in command else f"`{command}`"
