"""Ending a plot: its fact, its prize, its rivals and the plot that follows it."""

from django.db.models import Q

from game.conflict import Person, Player
from game.plots import track, wording
from game.refusal import Refusal
from game.screen import notice
from game.text import Sentence
from world.core import audit, clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import transaction
from world.groups import groups
from world.ledger import facts, statements, vetoes
from world.models import Fact, Plot, Statement, Subject
from world.plots import lookup, schedule, starting, texts, titles
from world.plots.events import PlotFinished
from world.roleplay.scenes import Scene
from world.stage import notify
from world.subjects import linking


def settle(plot: Plot, scene: Scene | None = None) -> None:
    """Finish an open plot whose track has run its course, unless it must wait for a lock. Saves it either way."""
    outcome = track.outcome(plot) if plot.is_open else None
    if outcome is None:
        schedule.save(plot)
        return
    if outcome == "failed":
        _close(plot, outcome)
        publish(PlotFinished(plot, scene=scene))
    else:
        changes = _fact_changed_by(plot, outcome)
        if changes and not changes.is_canon and facts.is_locked(changes):
            schedule.save(plot, waits_for=changes)
            return
        _play_out(plot, outcome, changes, scene)
    _start_next(plot)


def _wins_prize(plot: Plot, outcome: str) -> bool:
    return bool(plot.prize) and outcome == ("averted" if plot.every else "ended")


def _fact_changed_by(plot: Plot, outcome: str) -> Fact | None:
    """The fact of the title that a plot takes, or else what now stands in place of the fact that it named."""
    if _wins_prize(plot, outcome) and (held := titles.at_stake_in(plot)):
        return held.fact
    if plot.changes is None or outcome != "ended":
        return None
    latest = next((each for each in facts.history(plot.changes) if each.stands), None)
    if latest is None or hasattr(latest, "title") or (latest.is_canon and not plot.is_builders):
        return None
    return latest


def _play_out(plot: Plot, outcome: str, changes: Fact | None, scene: Scene | None) -> None:
    wins_prize = _wins_prize(plot, outcome)
    held = titles.at_stake_in(plot) if wins_prize else None
    if changes and changes.is_canon:
        facts.set_lock(changes, None, is_canon=False)
    plot.fact = _write(plot, plot.ending if outcome == "ended" else plot.averted, changes)
    _close(plot, outcome)
    publish(PlotFinished(plot, scene=scene))
    if wins_prize and plot.fact.stands:
        titles.award(plot, plot.fact, held)
    for rival in _rivals(plot, changes, wins_prize=wins_prize):
        rival.beaten_by = plot.pk
        stop(rival, Plot.Status.FAILED, f"Plot {plot.pk} got there first.")


def _write(plot: Plot, text: str, changes: Fact | None) -> Fact:
    """Write an ending. Its steps were open to a second look, so it has one itself only if the clock made them."""
    winner = titles.winner_of(plot)
    has_won = plot.at == 0 if plot.every else True
    plot.winner = winner.id if winner and has_won else None
    text = wording.with_winner(text, plot.group.name if plot.group else winner.name if winner else "Somebody")
    statement = Statement.objects.filter(pk=plot.proposal or 0, state="open").first()
    if statement is None:
        statement = statements.make(lookup.author_of(plot), text, plot=plot.pk, ruleset=plot.ruleset)
    statements.save(statement, text=text, changes=changes, lock=track.lock(plot, clock.now(), rates()))
    fact = statements.write(statement, is_final=plot.is_builders or not plot.every or plot.at == 0)
    if plot.is_sealed and plot.author:
        vetoes.note_names(statement)
    about = Subject.objects.filter(kind=Subject.Kind.CHARACTER, source=winner.id if winner else 0)
    linking.link_also(fact, [*about, *([groups.subject_of(plot.group)] if plot.group else [])])
    return fact


def _rivals(plot: Plot, changed: Fact | None, *, wins_prize: bool) -> list[Plot]:
    """The open plots that were after the same fact, or the same title. A threat still has to be met."""
    others = Plot.objects.filter(status=Plot.Status.OPEN).order_by("id")
    found: list[Plot] = []
    if changed:
        first = changed.origin or changed.pk
        found += others.filter(Q(changes=first) | Q(changes__origin=first))
    if wins_prize:
        prize = titles.folded(plot.prize)
        found += (
            each for each in others.filter(every=None).exclude(prize="") if titles.folded(each.prize) == prize
        )
    return list(dict.fromkeys(found))


def _close(plot: Plot, status: str) -> None:
    plot.status, plot.finished = status, clock.now()
    schedule.save(plot)


def stop(plot: Plot, status: Plot.Status, why: str, cause: Person | None = None) -> None:
    """End an open plot with no fact."""
    _close(plot, status)
    publish(PlotFinished(plot, why, cause))
    if status == Plot.Status.FAILED:
        _start_next(plot)


def _start_next(plot: Plot) -> None:
    following = lookup.referred_to(plot.follows[plot.status]) if plot.status in plot.follows else None
    if following is None or following.is_open:
        return
    try:
        starting.run(following)
    except Refusal as refusal:
        said = f"Plot {following.pk} was to follow plot {plot.pk}, and could not start. {refusal.message}"
        if following.is_builders:
            audit.record("The game", "plot", f"plot {following.pk}", said)
        notify.tell_or_keep(following.author or 0, notice(said))


def reopen(plot: Plot) -> None:
    """Open a plot again whose ending rested on a step that is overturned, and the rivals that it beat."""
    if plot.status not in (Plot.Status.ENDED, Plot.Status.AVERTED) or plot.is_withheld:
        return
    ending, plot.fact, plot.winner = plot.fact, None, None
    for each in (plot, *Plot.objects.filter(beaten_by=plot.pk, is_withheld=False)):
        each.status, each.finished, each.beaten_by, each.due = Plot.Status.OPEN, None, None, clock.now()
        each.ticked = clock.now()
        each.save()
    if ending and ending.was_ever_true:
        facts.set_status(ending, Fact.Status.OVERTURNED)


def follow_ending(fact: Fact) -> None:
    """Have a plot fail with an ending that is overturned or struck, and be withheld with one that is vetoed or void."""
    plot = Plot.objects.filter(pk=fact.plot or 0, fact=fact).first()
    if plot is None or fact.was_ever_true:
        return
    if fact.status in (Fact.Status.HEARSAY, Fact.Status.VOID):
        texts.withhold(plot)
    else:
        Plot.objects.filter(pk=plot.pk).update(status=Plot.Status.FAILED)


def follow_veto(statement: Statement, *, is_undone: bool = False) -> None:
    """End and withhold a plot whose words are vetoed, or bring it back if staff have undone that."""
    plot = Plot.objects.filter(pk=statement.plot or 0, proposal=statement.pk).first()
    if plot is None:
        return
    if not is_undone:
        texts.withhold(plot)
        if plot.is_open:
            stop(plot, Plot.Status.DROPPED, "It was vetoed.")
        return
    plot.is_withheld = False
    if plot.status == Plot.Status.DROPPED:
        plot.status, plot.finished = Plot.Status.OPEN, None
    schedule.save(plot)


@transaction()
def drop(who: Player, plot: Plot) -> None:
    """Give up a plot, or delete a draft, as its owner. The world's own are any builder's."""
    if plot.group and plot.is_open and not plot.is_builders:
        groups.check_leads(who, plot.group, f"dropped plot {plot.pk}")
    elif not lookup.is_owner(who, plot):
        raise Refusal(
            f"Plot {plot.pk} is not yours to drop. To stop hearing of it, type 'plot/unwatch {plot.pk}'."
        )
    if plot.is_builders:
        audit.record(who, "plot", f"plot {plot.pk}", "dropped it")
    if plot.is_draft:
        plot.delete()
    elif plot.is_open:
        stop(plot, Plot.Status.DROPPED, f"{who.name} has given it up.")
    else:
        raise Refusal(f"Plot {plot.pk} is over already.")


@transaction()
def end_as_staff(staff: Player, plot: Plot, reason: Sentence, *, hides: bool) -> None:
    """End a plot with no fact, and with `hides` take its words out of sight too, even if it is over."""
    if plot.is_draft or not (plot.is_open or hides):
        raise Refusal(f"Plot {plot.pk} is not open.")
    audit.record(staff, "plot", f"plot {plot.pk}", f"{'hid' if hides else 'ended'} it: {reason}")
    if hides:
        texts.withhold(plot)
        plot.proposal = None  # so that no veto's undoing brings it back
        plot.save()
    if plot.is_open:
        stop(plot, Plot.Status.DROPPED, f"Staff ({staff.name}) have ended it: {reason}", staff)


def forget(character: int) -> None:
    """End the plots of a character who is being deleted, but for the world's and a group's."""
    own = Plot.objects.filter(author=character, is_builders=False)
    own.filter(status=Plot.Status.DRAFT).delete()
    for plot in own.filter(status=Plot.Status.OPEN, group=None):
        stop(plot, Plot.Status.DROPPED, "Its owner has left the game.")
