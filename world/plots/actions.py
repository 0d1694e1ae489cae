"""What a player can do about a plot."""

from game.conflict import Player
from game.plots import spec
from game.refusal import Refusal, blaming
from game.registry import RULESETS
from game.screen import Block, Hint, Line, Screen, faint, notice
from game.text import excerpt, prose, sentence
from world.characters import lookup as characters
from world.core.actions import Action, Id
from world.core.transactions import transaction
from world.models import Plot
from world.plots import drafting, finishing, joining, lookup, screens, starting, stepping, titles, watching
from world.roleplay import scenes
from world.stage import accounts, notify


def _first_step(who: Player, plot: Plot) -> Screen:
    return [] if stepping.why_not(who, plot) else [screens.way_to_step(plot)]


class StartPlot(Action, frozen=True):
    """Start a plain plot of one's own."""

    title: str = ""
    ending: str = ""
    prize: str = ""

    @transaction()
    def run(self, who: Player) -> Screen:
        plot = drafting.create(who, self.title, self.ending, is_builders=False)
        if self.prize.strip():
            drafting.set_field(who, plot, "prize", self.prize)
        starting.start_own(who, plot)
        return _first_step(who, plot)


class DraftPlot(Action, frozen=True):
    """A builder's draft is a part of the world: it has a key, no caps, and is exported."""

    title: str = ""
    ending: str = ""

    @transaction()
    def run(self, who: Player) -> Screen:
        plot = drafting.create(who, self.title, self.ending, is_builders=lookup.is_builder(who))
        drafting.check_few_drafts(who)
        key = f" It is a part of the world, with the key {plot.key}." if plot.key else ""
        return [
            notice(f"Plot {plot.pk} is a draft, in {plot.ruleset}, which players cannot see yet.{key}"),
            Hint(f"plot/set {plot.pk}/<field> = <value>", "Give it a prize, dice and more. See 'help plot'."),
            Hint(f"plot/start {plot.pk}", "Start it."),
        ]


class SetPlotField(Action, frozen=True):
    plot: Id
    field: str = ""
    value: str = ""

    def run(self, who: Player) -> Screen:
        plot = drafting.get(who, self.plot)
        name = drafting.set_field(who, plot, self.field, self.value)
        return [
            notice(
                f"Plot {plot.pk}, {name}: {excerpt(spec.shown(lookup.as_spec(plot), name), 200) or 'none'}"
            )
        ]


class AddBeat(Action, frozen=True):
    """With no text, it takes the last beat away."""

    plot: Id
    text: str = ""

    def run(self, who: Player) -> Screen:
        plot = drafting.get(who, self.plot)
        drafting.set_beats(who, plot, [*plot.beats, self.text] if self.text.strip() else plot.beats[:-1])
        return [notice(f"Plot {plot.pk} has beats for {len(plot.beats)} of its {plot.steps} steps.")]


class StartDraft(Action, frozen=True):
    plot: Id

    def run(self, who: Player) -> Screen:
        plot = lookup.get(self.plot, who)
        if plot.key and not plot.is_draft and lookup.is_builder(who):
            plot = starting.run(plot)
        elif plot.is_draft:
            starting.start_own(who, plot)
        else:
            raise Refusal(f"Plot {plot.pk} has started already.")
        return _first_step(who, plot)


class JoinPlot(Action, frozen=True):
    plot: Id

    def run(self, who: Player) -> Screen:
        joining.join(who, RULESETS[(plot := lookup.get_open(self.plot, who)).ruleset])
        pitch = Line(screens.pitch(plot), label=plot.title)
        notify.tell([who.id], pitch, Line(screens.what_a_step_takes(plot)), *_first_step(who, plot))
        return []


class MakeStep(Action, frozen=True):
    """Push a plot, or resist a threat. `verb` must be the one that fits."""

    plot: Id
    verb: str
    text: str = ""
    attribute: str = ""

    def run(self, who: Player) -> Screen:
        plot = lookup.get_open(self.plot, who)
        if self.verb != stepping.verb(plot) and plot.every:
            raise Refusal(
                f"Plot {plot.pk} advances by itself, and can only be resisted.", [screens.way_to_step(plot)]
            )
        if self.verb != stepping.verb(plot):
            raise Refusal(
                f"Only a threat is resisted. To stop plot {plot.pk}, challenge one of its steps, or race it with your own."
            )
        with blaming("text"):
            if not (text := prose(self.text)):
                raise Refusal("Say what you do.")
        will = stepping.make(who, scenes.current(who.id), plot, text, self.attribute)
        return [faint(will)] if will else []


class WatchPlot(Action, frozen=True):
    plot: Id
    is_on: bool = True

    def run(self, who: Player) -> Screen:
        plot = lookup.get_open(self.plot, who) if self.is_on else lookup.get(self.plot, who)
        watching.set_watching(who, plot, is_on=self.is_on)
        return [
            notice(f"You will {'be' if self.is_on else 'no longer be'} told of each step in plot {plot.pk}.")
        ]


class DropPlot(Action, frozen=True):
    plot: Id

    def run(self, who: Player) -> Screen:
        plot = lookup.get(self.plot, who)
        is_told = who.id in watching.of(plot)
        finishing.drop(who, plot)
        return [] if is_told else [notice(f"You drop plot {self.plot}.")]


class GivePrize(Action, frozen=True):
    plot: Id
    name: str = ""

    def run(self, who: Player) -> Screen:
        with blaming("name"):
            titles.give(who, lookup.get(self.plot, who), characters.find(self.name, who))
        return []


class EndPlot(Action, frozen=True):
    plot: Id
    reason: str = ""
    hides: bool = False

    def run(self, who: Player) -> Screen:
        if not accounts.is_staff(who):
            raise Refusal("That is for staff. Ask them with 'request <subject> = <text>'.")
        if not (reason := sentence(self.reason, "The reason")):
            raise Refusal("Give a reason.", field="reason")
        finishing.end_as_staff(who, plot := lookup.get(self.plot, who), reason, hides=self.hides)
        said: list[Block] = [
            notice(f"You {'hide' if self.hides else 'end'} plot {self.plot}. Its facts stay in the ledger.")
        ]
        if plot.fact_id:
            said.append(
                Hint(
                    f"fact/void {plot.fact_id} = <reason>",
                    "Remove its ending too, and any title that it gave.",
                )
            )
        return said
