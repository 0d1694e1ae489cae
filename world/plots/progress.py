"""Moving a plot's track: by a fact, by a roll, by the clock, and back again when a step is undone."""

from game.clock import WEEK
from game.conflict import Conflict
from game.plots import track
from game.registry import RULESETS
from game.ruleset import AnyRuleset
from world.core import clock, paging, settings
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.models import Fact, Plot, PlotStep, Profile
from world.plots import finishing, schedule, stepping
from world.plots.events import PlotMoved
from world.roleplay.scenes import Scene
from world.stage import sessions

MOST_STEPS_KEPT = 1000
"""Of one plot's history. The facts of older steps stay in the ledger."""


def count_narration(fact: Fact | None, scene: Scene | None) -> None:
    """Enter a narration that has become a fact in its plot, and move the track if its pace allows."""
    plot = Plot.objects.filter(pk=fact.plot, status=Plot.Status.OPEN).first() if fact and fact.plot else None
    if fact is None or plot is None:
        return
    step = PlotStep(
        plot=plot, kind=PlotStep.Kind.STEP, character=fact.author, account=fact.account, fact=fact
    )
    if stepping.next_move(plot) <= clock.now() and (plot.every or not plot.waits_for):
        step.shift = track.step(plot, clock.now())
    _enter(plot, step, scene)


def count_roll(rules: AnyRuleset, conflict: Conflict, fact: Fact | None, scene: Scene) -> None:
    """Enter a closed conflict against a plot's dice. One that was called off, or whose fact was vetoed, is no try."""
    pending = PlotStep.objects.filter(conflict=conflict.id, kind=PlotStep.Kind.PENDING).first()
    if pending is None:
        return
    plot = pending.plot
    pending.delete()  # its place in the history is where it ended
    step = PlotStep(plot=plot, character=pending.character, account=pending.account, conflict=conflict.id)
    if not plot.is_open or conflict.outcome == "cancelled":
        return
    if fact and fact.stands:
        step.kind, step.fact, step.shift = PlotStep.Kind.STEP, fact, track.step(plot, clock.now())
        track.use_attribute(plot, conflict.attribute, rules.attributes)
    elif conflict.winner == "resisting":
        step.kind, step.shift = PlotStep.Kind.LOSS, track.lose(plot, clock.now())
    else:
        return
    _enter(plot, step, scene)


def _enter(plot: Plot, step: PlotStep, scene: Scene | None = None) -> None:
    step.at, step.made = plot.at, clock.now()
    step.save()
    paging.keep_latest(plot.history.all(), MOST_STEPS_KEPT)
    schedule.save(plot)
    publish(PlotMoved(plot, step, scene))
    finishing.settle(plot, scene)


def follow(fact: Fact) -> None:
    """Move a track back for a step whose fact has left the record, or on again if staff have undone its veto.

    Only a second look reopens a plot that has finished.
    """
    step = PlotStep.objects.filter(fact=fact).first()
    if step is None or (step.kind == PlotStep.Kind.STEP) == fact.was_ever_true:
        return
    plot = step.plot
    step.kind = PlotStep.Kind.STEP if fact.was_ever_true else PlotStep.Kind.UNDONE
    step.save(update_fields=["kind"])
    if step.shift and fact.status == Fact.Status.OVERTURNED:
        finishing.reopen(plot)
    if step.shift and plot.is_open:
        track.shift(plot, step.shift if fact.was_ever_true else -step.shift)
        plot.due = clock.now()  # the ticker settles it, since a conflict may be saving sheets just now
        plot.waits_for = None
        plot.save()
        publish(PlotMoved(plot, step))


@transaction()
def attend(key: int) -> None:
    """Do what has fallen due: a threat's own step, an ending that waited for a lock, or a lapse."""
    plot = Plot.objects.get(pk=key)
    if (
        plot.is_open
        and plot.every
        and (moved := track.tick(plot, clock.now(), rates(), is_played=_is_played(plot)))
    ):
        _enter(plot, PlotStep(plot=plot, kind=PlotStep.Kind.TICK, shift=moved))
        return
    finishing.settle(plot)
    if plot.is_open and not plot.waits_for and (lapses := schedule.lapses(plot)) and lapses <= clock.now():
        finishing.stop(plot, Plot.Status.LAPSED, "Nobody has moved it for a long time.")


def _is_played(plot: Plot) -> bool:
    """Whether a plot's ruleset is on, and anyone has been connected in the past week."""
    if plot.ruleset not in RULESETS or not rates()[settings.enabled(RULESETS[plot.ruleset])]:
        return False
    return bool(sessions.online_ids()) or Profile.objects.filter(last_seen__gt=clock.wall() - WEEK).exists()
