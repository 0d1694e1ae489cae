"""What an author writes of a plot, and the checks on it. A world file, a command and a form all make one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from game.clock import HOUR, MINUTE, YEAR, exactly, parse_duration
from game.names import choose
from game.plots import prizes
from game.plots.settings import PACE
from game.refusal import Refusal
from game.registry import RULESETS
from game.settings import SettingValues
from game.text import TITLE_CAP, bare, clean, listed, number, sentence

FEWEST_STEPS, MOST_STEPS = 2, 12
FEWEST_FOR_A_PRIZE = 6
MOST_DICE = 12
WAYS = ("ended", "averted", "failed")
"""The ways of finishing that can start another plot."""
FIELDS = tuple("title ending steps pace every dice averted sealed next changes group prize".split())  # noqa: SIM905
"""What `plot/set` takes."""


class PlotSpec(Struct, omit_defaults=True, kw_only=True):
    ruleset: str = ""
    title: str
    ending: str
    steps: int = 6
    pace: str = ""
    """Empty for `plot.pace`."""
    every: str = ""
    dice: int = 0
    averted: str = ""
    beats: list[str] = []
    sealed: bool = False
    next: dict[str, str] = {}
    """The key or number of the plot that follows, by the way in which this one finishes."""
    changes: str = ""
    """A fact's number, or in a world file its text."""
    group: str = ""
    prize: str = ""
    start: bool = True
    """Whether importing starts it, if it is not another's `next`."""


@contextmanager
def field(name: str) -> Iterator[None]:
    """Name the field at fault in any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.message}", field=name) from None


def set_field(spec: PlotSpec, name: str, typed: str) -> None:
    """Set one of `FIELDS` from typed text. No text, or "none", clears it."""
    typed = "" if bare(typed) == "none" else typed.strip()
    with field(name):
        if name == "steps":
            spec.steps = number(typed or "6", FEWEST_STEPS, MOST_STEPS, "The number of steps")
        elif name == "dice":
            spec.dice = number(typed or "0", 0, MOST_DICE, "The number of dice")
        elif name == "sealed":
            spec.sealed = choose(typed or "no", ("yes", "no", "on", "off", "true", "false"), "choice") in (
                "yes",
                "on",
                "true",
            )
        elif name == "next":
            spec.next = parse_next(typed)
        else:
            setattr(spec, name, typed)


def shown(spec: PlotSpec, name: str) -> str:
    """One of `FIELDS` as it would be typed; empty if it is not set."""
    if name == "next":
        return ", ".join(f"{plot} if {way}" for way, plot in spec.next.items())
    if name == "sealed":
        return "yes" if spec.sealed else ""
    return str(getattr(spec, name) or "")


def parse_next(typed: str) -> dict[str, str]:
    """Read "4", "4 if averted" or "ended 4, averted 5". With no way named, it is `ended`."""
    found: dict[str, str] = {}
    for part in filter(None, map(bare, typed.split(","))):
        words = [
            each for each in part.replace(":", " ").replace("=", " ").split() if each not in ("if", "plot")
        ]
        ways, plots = [each for each in words if each in WAYS], [each for each in words if each not in WAYS]
        if len(plots) != 1:
            raise Refusal(f"Name one plot, and perhaps 'if' and {listed(WAYS, 'or')}, as in '4 if averted'.")
        found |= dict.fromkeys(ways or ["ended"], plots[0].removeprefix("#"))
    return found


def tidy(spec: PlotSpec) -> None:
    """Check each field by itself, and put it in the form in which it is stored."""
    with field("ruleset"):
        spec.ruleset = bare(spec.ruleset)
        if spec.ruleset not in RULESETS:
            raise Refusal(f"Use {listed(RULESETS, 'or')}.")
    with field("title"):
        spec.title = _needed(spec.title, "The title", TITLE_CAP)
    with field("ending"):
        spec.ending = _needed(spec.ending, "The ending")
    with field("averted"):
        spec.averted = sentence(clean(spec.averted), "That")
    with field("beats"):
        spec.beats = [_needed(each, "A beat") for each in spec.beats]
        if len(spec.beats) > MOST_STEPS:
            raise Refusal(f"A plot has at most {MOST_STEPS}.")
    for name in ("steps", "dice"):
        set_field(spec, name, str(getattr(spec, name)))
    with field("pace"):
        spec.pace = _duration(spec.pace, 0)
    with field("every"):
        spec.every = _duration(spec.every, MINUTE)
    with field("prize"):
        spec.prize = spec.prize and str(prizes.parse(clean(spec.prize), RULESETS[spec.ruleset].attributes))
    with field("next"):
        if unknown := spec.next.keys() - set(WAYS):
            raise Refusal(f"'{min(unknown)}' is no way for a plot to finish. Use {listed(WAYS, 'or')}.")


def _needed(text: str, what: str, cap: int = 1000) -> str:
    if not (checked := sentence(clean(text), what, cap)):
        raise Refusal(f"{what} cannot be empty.")
    return checked


def _duration(typed: str, least: int) -> str:
    if not typed.strip():
        return ""
    if not least <= (seconds := parse_duration(typed)) <= YEAR:
        raise Refusal(f"It is from {exactly(least)} to {exactly(YEAR)} of game time.")
    return exactly(seconds)


def seconds(duration: str) -> int | None:
    return parse_duration(duration) if duration else None


def check(spec: PlotSpec) -> None:
    """Refuse a tidy plot whose fields do not go together. A draft need not pass until it starts."""
    faults = (
        ("beats", len(spec.beats) > spec.steps, f"There are more of them than its {spec.steps} steps."),
        ("averted", spec.averted and not spec.every, "Only a plot with 'every' can be pushed back to 0."),
        (
            "prize",
            spec.prize and spec.steps < FEWEST_FOR_A_PRIZE,
            f"A prize needs {FEWEST_FOR_A_PRIZE} steps or more.",
        ),
        (
            "prize",
            spec.prize and spec.every and not spec.averted,
            "A threat's prize is for averting it, so set 'averted'.",
        ),
    )
    _refuse_first(faults)


def check_for_a_player(spec: PlotSpec, rates: SettingValues) -> None:
    """Refuse what only builders and world files may write."""
    pace, every = seconds(spec.pace), seconds(spec.every)
    is_hurried = pace is not None and pace < rates[PACE] and not spec.dice
    faults = (
        ("sealed", spec.sealed, "Only builders seal a plot."),
        (
            "prize",
            spec.prize and (spec.dice or every),
            "Only builders put a prize on a plot with dice, or on a threat.",
        ),
        (
            "pace",
            is_hurried,
            f"Without dice, it is at least {exactly(rates[PACE])}. For a raid, set 'dice' first.",
        ),
        (
            "changes",
            spec.changes and (spec.dice or every),
            "Only a plot whose steps can be challenged changes a fact, so it has no dice and is no threat.",
        ),
        ("every", every is not None and every < HOUR, "It is at least 1 hour."),
    )
    _refuse_first(faults)


def _refuse_first(faults: tuple[tuple[str, object, str], ...]) -> None:
    for name, applies, message in faults:
        if applies:
            raise Refusal(f"{name}: {message}", field=name)
