"""A player's push or resistance: a narration, or a roll against the plot's dice."""

from game import wording
from game.clock import when
from game.conflict import Conflict, Player, Verdict
from game.house import SPEED
from game.plots import track
from game.refusal import Refusal, blaming
from game.registry import RULESETS
from game.ruleset import AnyRuleset, AnyTable
from game.text import Prose, listed
from world.characters import blocking, restrictions, sheets
from world.characters.sheets import sheets_of
from world.conflicts import opening, verdicts
from world.core import clock
from world.core.settings import rates
from world.core.transactions import transaction
from world.ledger import vetoes
from world.models import Plot, PlotStep, Statement
from world.plots import titles, watching
from world.roleplay import claims, privacy
from world.roleplay.scenes import Scene

_TRIES = (PlotStep.Kind.PENDING, PlotStep.Kind.STEP, PlotStep.Kind.LOSS, PlotStep.Kind.UNDONE)


def verb(plot: Plot) -> str:
    return "resist" if plot.every else "push"


def why_not(who: Player, plot: Plot) -> str:
    """Why someone cannot make a step in an open plot just now, wherever they are; empty if they can."""
    if plot.is_sealed and plot.account == who.account:
        return "You wrote this sealed plot, so you take no part in it."
    if plot.waits_for and not plot.every:
        return f"Its track is full, and it waits for the lock on fact {plot.waits_for} to end."
    if not plot.dice:
        defender = titles.defender_of(plot) if blocking.has_any(who) else None
        if defender and blocking.made_by(who, defender):
            return f"You have blocked {defender.name}, who stands to lose by it, and so could not challenge your step."
        return ""
    last = plot.history.filter(account=who.account, kind__in=_TRIES).order_by("-id").first()
    if last and last.kind == PlotStep.Kind.PENDING:
        return f"Your last try at it, conflict {last.conflict}, is still open."
    if (ready := track.next_step(last.made if last else None, plot, rates())) > clock.now():
        return f"You have tried it lately, and can again {when(ready, clock.now())}. Meanwhile you can help a friend."
    return ""


def next_move(plot: Plot) -> float:
    """When a narration can next move the track of a plot that has no dice."""
    return track.next_step(plot.moved, plot, rates())


@transaction()
def make(who: Player, scene: Scene, plot: Plot, text: Prose, attribute: str = "") -> str:
    """Make a step. Returns what a narration will do to the track, or nothing for a roll."""
    rules = RULESETS[plot.ruleset]
    restrictions.check_approved(who, "take part in a plot")
    if scene.ruleset is not rules:
        raise Refusal(
            f"Plot {plot.pk} is moved only where {rules.name} is played. The lobby ('home') leads there."
        )
    if privacy.is_private(scene):
        raise Refusal(
            "A step is public, and this scene is private. Make it in an open scene, or in your room."
        )
    if reason := why_not(who, plot):
        raise Refusal(reason)
    watching.add(plot, who.id)
    if plot.dice:
        _roll(who, scene, plot, rules, text, attribute)
        return ""
    if attribute:
        raise Refusal(f"Plot {plot.pk} has no dice, so leave out the /{attribute[:20]}.")
    is_first = not Statement.objects.filter(plot=plot.pk, state="open").exclude(claim=None).exists()
    claims.narrate(who, scene, text, plot=plot.pk)
    if next_move(plot) > clock.now() + scene.objection_window * rates()[SPEED]:
        ready = when(next_move(plot), clock.now())
        return f"It is filed under plot {plot.pk}, but will not move the track, which can next move {ready}."
    unless = "" if is_first else ", unless an earlier one gets there first"
    return f"When it is a fact, it will move plot {plot.pk} {'back' if plot.every else 'on'} a step{unless}."


def _roll(who: Player, scene: Scene, plot: Plot, rules: AnyRuleset, text: Prose, typed: str) -> None:
    vetoes.check_names(text, who.account)
    with blaming("attribute"):
        attribute = _attribute(who, plot, rules, typed)

    def opener(table: AnyTable) -> None:
        conflict = table.conflict
        conflict.plot, conflict.plot_dice = plot.pk, plot.dice
        if plot.is_sealed and plot.account:
            conflict.barred_accounts = [plot.account]
        plot.history.create(
            kind=PlotStep.Kind.PENDING,
            character=who.id,
            account=who.account,
            conflict=conflict.id,
            made=clock.now(),
        )
        rules.take_on_plot(table, attribute, text)

    opening.start_step(who, scene, rules, opener)


def _attribute(who: Player, plot: Plot, rules: AnyRuleset, typed: str) -> str:
    """The attribute that was named or, with none, the player's best of those that no step has used."""
    if not rules.attributes:
        return ""
    unused = track.open_attributes(plot, rules.attributes)
    if not typed:
        if (view := sheets_of(who.id).view(rules)) is None:
            raise sheets.need_sheet(rules)
        return rules.best_of(view.related, view.sheet, unused)
    if (chosen := wording.choose(typed, rules.attributes, rules.attribute_word)) not in unused:
        names = listed(map(wording.label, unused), "or")
        raise Refusal(f"A step of this plot has used {wording.label(chosen)}. Use {names}.")
    return chosen


def write_if_won(rules: AnyRuleset, conflict: Conflict, scene: Scene) -> None:
    """Write a step that has beaten the dice as a fact, with no lock."""
    conflict.verdict = None
    if conflict.winner == "acting" and conflict.outcome != "cancelled":
        conflict.verdict = Verdict(
            rules.stakes(conflict).get("acting") or f"{conflict.acting.name} makes headway.", 0
        )
    if fact := verdicts.write_unclaimed(conflict, scene):
        conflict.fact = fact.pk
