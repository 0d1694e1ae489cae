"""Opening a plot, and sealing one."""

import secrets
from hashlib import sha256

from game.conflict import Player
from game.plots import spec, track
from game.refusal import Refusal
from game.registry import RULESETS
from world.characters import restrictions
from world.core import clock
from world.core.events import publish
from world.core.settings import check_enabled, rates
from world.core.transactions import transaction
from world.ledger import statements, vetoes
from world.models import Plot
from world.plots import drafting, lookup, schedule, titles, watching
from world.plots.events import PlotStarted

MOST_OPEN = 3
"""That one character owns."""


@transaction()
def start_own(who: Player, plot: Plot) -> None:
    """Start a draft, at its author's word."""
    restrictions.check_approved(who, "start a plot")
    if not plot.is_builders:
        statements.check_rate(who)
    restrictions.check_unmuted(who.account)
    start(plot)


@transaction()
def run(plot: Plot) -> Plot:
    """Start a plot that a trigger or another plot names. One of the world's that has finished is run again, as a copy."""
    if plot.is_open:
        raise Refusal(f"Plot {plot.pk} is open already.")
    if plot.is_withheld or not (plot.is_draft or plot.key):
        raise Refusal(f"Plot {plot.pk} cannot be started again.")
    restrictions.check_unmuted(plot.account)
    if not plot.is_draft:
        plot = _copy(plot)
    start(plot)
    return plot


def _copy(old: Plot) -> Plot:
    """A new draft of a finished plot, to which its key passes."""
    new = Plot(key=old.key, is_builders=True, group=old.group)
    new.author, new.author_name, new.account = old.author, old.author_name, old.account
    lookup.copy_from(lookup.as_spec(old), new)
    if old.changes and old.changes.stands:
        new.changes = old.changes
    Plot.objects.filter(pk=old.pk).update(key=None)
    new.save()
    return new


def start(plot: Plot) -> None:
    """Open a draft, or refuse it with the field at fault."""
    if plot.ruleset not in RULESETS:
        raise Refusal(f"This game does not play {plot.ruleset}.")
    if plot.changes:
        with spec.field("changes"):
            drafting.check_changeable(plot, plot.changes)
    titles.aim_at_holder(plot)
    spec.check(written := lookup.as_spec(plot))
    if not plot.is_builders:
        check_enabled(RULESETS[plot.ruleset])
        spec.check_for_a_player(written, rates())
        _check_caps(plot)
    plot.status = Plot.Status.OPEN
    track.begin(plot, clock.now())
    if plot.is_sealed:
        seal(plot)
    schedule.save(plot)
    if plot.author:
        watching.add(plot, plot.author)
    publish(PlotStarted(plot))
    if plot.author and not plot.is_sealed:
        _propose(plot)


def _check_caps(plot: Plot) -> None:
    own = list(Plot.objects.filter(author=plot.author, status=Plot.Status.OPEN, is_builders=False))
    if len(own) >= MOST_OPEN:
        raise Refusal(
            f"You own {MOST_OPEN} open plots, which is the most. Finish or drop one; see 'plots/mine'."
        )
    if plot.prize and (other := next((each for each in own if each.prize), None)):
        raise Refusal(
            f"Your plot {other.pk} has a prize already, and you can have one such plot open at a time."
        )


def _propose(plot: Plot) -> None:
    """Put all of a plot's words in one statement, so that whoever they name is told now, and can veto them."""
    words = " ".join(filter(None, (f"{plot.title}:", plot.ending, plot.averted, plot.prize, *plot.beats)))
    vetoes.check_names(words, plot.account)
    statement = statements.make(
        lookup.author_of(plot), words, plot=plot.pk, ruleset=plot.ruleset, is_narration=not plot.is_builders
    )
    plot.proposal = statement.pk
    plot.save(update_fields=["proposal"])
    vetoes.note_names(statement)
    if blocker := statement.namings.filter(veto="cast").first():
        raise Refusal(f"It names {blocker.name} across a block. Write it without that name.")


def seal(plot: Plot) -> None:
    """Commit to a plot's hidden words. The salt keeps them from being guessed against the hash."""
    lines = [f"Salt: {secrets.token_hex(16)}", f"Ending: {plot.ending}"]
    if plot.averted:
        lines.append(f"Averted: {plot.averted}")
    plot.seal = (
        "\n".join([*lines, *(f"Clue {number}: {each}" for number, each in enumerate(plot.beats, 1))]) + "\n"
    )


def commitment(plot: Plot) -> str:
    """The SHA-256 of a sealed plot's `seal`, which is shown once the plot has been played out."""
    return sha256(plot.seal.encode()).hexdigest()
