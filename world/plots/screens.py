"""A plot as lines and as structured state. None of these shows what is sealed."""

from typing import NamedTuple

from game import wording as words
from game.clock import day_of, exactly, roughly, when
from game.gmcp import Message
from game.plots import track, wording
from game.registry import RULESETS
from game.screen import Hint
from game.text import count, excerpt, listed
from world.core import clock
from world.core.settings import rates
from world.ledger import screens as fact_screens
from world.models import Plot, PlotStep, Profile
from world.plots import schedule, stepping, titles


class PlotState(Message, frozen=True):
    topic = "plot"

    id: int
    title: str
    ending: str | None
    steps: int
    at: int
    status: str
    fact: int | None
    prize: str | None


def message(plot: Plot) -> PlotState:
    prize = titles.name_of(plot.prize) or None
    if plot.is_withheld:
        return PlotState(plot.pk, "", None, plot.steps, plot.at, plot.status, plot.fact_id, None)
    return PlotState(
        plot.pk, plot.title, ending(plot) or None, plot.steps, plot.at, plot.status, plot.fact_id, prize
    )


def kind(plot: Plot) -> str:
    return wording.kind(plot, is_sealed=plot.is_sealed)


def named(plot: Plot) -> str:
    return f"Plot {plot.pk}" if plot.is_withheld else f"{plot.title} (plot {plot.pk})"


def ending(plot: Plot) -> str:
    """What is written if the track fills; empty while that is sealed."""
    return "" if plot.is_hidden else wording.with_winner(plot.ending)


def beat_at(plot: Plot, at: int) -> str:
    """The omen for a place on the track, if there is one."""
    return plot.beats[at - 1] if 0 < at <= len(plot.beats) and not plot.is_sealed else ""


def pitch(plot: Plot) -> str:
    """What an open plot is about, in a sentence or two."""
    aim = (
        f"If it fills: {ending(plot)}" if ending(plot) else "Its ending is sealed. Each step uncovers a clue."
    )
    return f"{beat_at(plot, plot.at)} {aim}".strip()


def standing(plot: Plot) -> str:
    """Where a plot is, in a few words."""
    return f"{plot.at} of {plot.steps}" if plot.is_open else plot.status


def details(plot: Plot) -> dict[str, str]:
    """What a reader needs to know of a plot, by label."""
    found = {"Now": beat_at(plot, plot.at) if plot.is_open else ""}
    if plot.fact:
        found["It wrote"] = f"Fact {plot.fact_id}: {plot.fact.text}"
    else:
        found["If it fills" if plot.is_open else "It was to be"] = (
            ending(plot) or "That is sealed. Each step uncovers a clue."
        )
        found["If it empties"] = "" if plot.is_hidden else wording.with_winner(plot.averted)
        if plot.changes:
            found["It changes"] = f"Fact {plot.changes_id}: {excerpt(plot.changes.text, 160)}"
    found["Beaten by"] = f"plot {plot.beaten_by}" if plot.beaten_by else ""
    owner = plot.group.name if plot.group else "" if plot.is_builders else plot.author_name
    found |= {"Prize": _prize(plot), "Owner": owner}
    found["Steps by"] = ", ".join(f"{who.name} ({made})" for who, made in titles.takers(plot)[:20])
    if plot.is_open:
        found["The clock"] = _on_the_clock(plot)
    return {label: text for label, text in found.items() if text}


def _prize(plot: Plot) -> str:
    if not plot.prize:
        return ""
    name = titles.name_of(plot.prize)
    if not plot.is_open and not plot.is_draft:
        return name
    if plot.group:
        to = f"for {plot.group.name} to give"
    elif plot.is_builders or plot.dice or plot.every:
        to = "for whoever makes the most steps"
    else:
        to = f"for {plot.author_name}"
    held = titles.at_stake_in(plot)
    holder = Profile.objects.filter(pk=held.holder or 0).first() if held else None
    return f"{name}, {to}{' if it is averted' if plot.every else ''}." + (
        f" {holder.name} holds it." if holder else ""
    )


def _on_the_clock(plot: Plot) -> str:
    now = clock.now()
    if plot.waits_for:
        return f"It ends when the lock on fact {plot.waits_for} does, {when(plot.due or now, now)}."
    if (tick := track.next_tick(plot, rates())) is not None:
        return f"It advances every {exactly(track.interval(plot, rates()))}, and next {when(max(tick, now), now)}."
    if (lapses := schedule.lapses(plot)) is not None:
        return f"It lapses if nobody moves it for {roughly(max(lapses - now, 0))}."
    return ""


def what_a_step_takes(plot: Plot) -> str:
    """How anyone can move an open plot."""
    rules, pace = RULESETS[plot.ruleset], track.pace_of(plot, rates())
    moves = "pushes it back" if plot.every else "moves it on"
    if not plot.dice:
        ready = stepping.next_move(plot)
        soon = "now" if ready <= clock.now() else when(ready, clock.now())
        return f"A narration that nobody overturns {moves}. It can next move {soon}."
    unused = track.open_attributes(plot, rules.attributes)
    using = f" in {listed(map(words.label, unused), 'or')}" if 0 < len(unused) < len(rules.attributes) else ""
    said = f"Beating {count(plot.dice, 'die', 'dice')}{using} {moves}."
    if track.is_raid(plot):
        left = track.losses_allowed(plot) - plot.losses
        return f"{said} A loss moves it back, and it fails after {left} more. Friends can help."
    return f"{said} Friends can help, and each player may try once in {exactly(pace)}." if pace else said


def way_to_step(plot: Plot) -> Hint:
    command = f"plot/{stepping.verb(plot)} {plot.pk} = <what you do>"
    return Hint(command, "Roll against it." if plot.dice else "Narrate a step.")


class Told(NamedTuple):
    """One entry in a plot's story."""

    step: PlotStep
    day: str
    at: str
    text: str
    beat: str


def story(plot: Plot, steps: list[PlotStep]) -> list[Told]:
    names = dict(Profile.objects.filter(pk__in=[each.character for each in steps]).values_list("pk", "name"))
    return [
        Told(
            each,
            str(day_of(each.made)),
            "undone" if each.kind == PlotStep.Kind.UNDONE else f"{each.at} of {plot.steps}",
            _what_happened(each, names.get(each.character or 0, "Someone")),
            beat_at(plot, each.at) if each.shift and each.kind != PlotStep.Kind.UNDONE else "",
        )
        for each in steps
    ]


def _what_happened(step: PlotStep, name: str) -> str:
    if step.kind == PlotStep.Kind.TICK:
        return "It draws nearer."
    if step.kind == PlotStep.Kind.RESEALED:
        return "Its sealed words were changed, so it has a new commitment."
    if step.fact is None:
        return f"{name} tries, and the dice go against them."
    if step.kind == PlotStep.Kind.UNDONE:
        return f"A step by {step.fact.author_name} was undone: fact {step.fact_id} is {fact_screens.status(step.fact)}."
    return f"{step.fact.author_name}: {step.fact.text}"
