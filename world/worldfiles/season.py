"""A world file's groups and plots: what importing them would change, doing that, and exporting them."""

from collections.abc import Iterator

from msgspec.structs import replace

from game import season_file
from game.plots.spec import PlotSpec
from game.refusal import Refusal
from game.registry import RULESETS
from game.season_file import GroupSpec
from game.steps import Steps
from game.toml_reading import at
from game.world_merging import Verb
from game.worldfile import WorldSpec
from world.core import clock
from world.core.transactions import transaction
from world.groups import groups
from world.ledger import canon
from world.models import Fact, Group, Plot, PlotStep
from world.plots import drafting, lookup, starting


def export(world: WorldSpec) -> None:
    """Add the world's own groups and plots. Players' are a part of play, and stay in the database."""
    world.groups = {
        each.key or "": groups.as_spec(each) for each in Group.objects.exclude(key=None).order_by("id")
    }
    keyed = Plot.objects.filter(is_withheld=False).exclude(key=None).select_related("group", "changes")
    world.plots = {
        each.key or "": _exported(each) for each in keyed.order_by("id") if each.ruleset in RULESETS
    }
    following = {key for each in world.plots.values() for key in each.next.values()}
    for key, each in world.plots.items():
        each.next = {way: other for way, other in each.next.items() if other in world.plots}
        each.start = each.start or key in following


def _exported(plot: Plot) -> PlotSpec:
    """A plot as a file has it. It names a fact by its words, so it can name only canon."""
    written = lookup.as_spec(plot)
    written.changes = plot.changes.text if plot.changes and plot.changes.is_canon else ""
    written.group = (plot.group.key or "") if plot.group else ""
    written.start = not plot.is_draft
    return written


def plan(world: WorldSpec, changes: WorldSpec) -> Iterator[tuple[Verb, str] | None]:
    """Put in `changes` the groups and plots that differ, and yield a step for each, or None for one that does not."""
    for key, given in world.groups.items():
        with at("groups"), at(key):
            yield _plan_group(key, given, changes)
    if Group.objects.count() + len(changes.groups) > season_file.MOST_GROUPS + len(
        _present(Group, changes.groups)
    ):
        raise Refusal(f"groups: A game has at most {season_file.MOST_GROUPS}.")
    to_start = set(season_file.starting(world.plots))
    for key, written in world.plots.items():
        with at("plots"), at(key):
            _check_references(written, world)
            yield _plan_plot(key, replace(written, start=key in to_start), changes)
    drafting.check_room_for(len(changes.plots) - len(_present(Plot, changes.plots)))


def _present(
    model: type[Group] | type[Plot], keys: dict[str, GroupSpec] | dict[str, PlotSpec]
) -> set[str | None]:
    return set(model.objects.exclude(key=None).values_list("key", flat=True)).intersection(keys)


def _plan_group(key: str, given: GroupSpec, changes: WorldSpec) -> tuple[Verb, str] | None:
    present = Group.objects.filter(key=key).first()
    if present and groups.as_spec(present) == given:
        return None
    if present is None or groups.named(given.name) != present:
        groups.check_name(given.name)
    changes.groups[key] = given
    return "change" if present else "add", f"group {given.name}"


def _check_references(written: PlotSpec, world: WorldSpec) -> None:
    for key in written.next.values():
        if key not in world.plots and not Plot.objects.filter(key=key).exists():
            raise Refusal(f"next: There is no plot with the key '{key}', in the file or in the game.")
    if written.group and written.group not in world.groups and not groups.named(written.group):
        raise Refusal(f"group: There is no group with the key '{written.group}', in the file or in the game.")
    if written.changes and written.changes not in world.facts and not _fact(written.changes):
        raise Refusal(
            "changes: Give the words of one of the file's facts, or the number of a fact in the game."
        )


def _fact(reference: str) -> Fact | None:
    if reference.isascii() and reference.isdecimal():
        return Fact.objects.filter(pk=int(reference[:15])).first()
    return canon.with_text(reference)


def _check_fits_progress(plot: Plot, given: PlotSpec) -> None:
    """Refuse a change that would make nonsense of where an open plot stands."""
    faults = {
        "ruleset": given.ruleset != plot.ruleset,
        "sealed": given.sealed != plot.is_sealed,
        "every": bool(given.every) != bool(plot.every),
        "steps": given.steps != plot.steps and given.steps <= plot.at,
    }
    if field := next((name for name, is_at_fault in faults.items() if is_at_fault), None):
        raise Refusal(
            f"{field}: That does not fit plot {plot.pk}, which is open at {plot.at} of {plot.steps}. "
            "Drop it first, or give this one a new key."
        )


def _plan_plot(key: str, given: PlotSpec, changes: WorldSpec) -> tuple[Verb, str] | None:
    present = Plot.objects.filter(key=key).first()
    if present:
        if present.is_open:
            _check_fits_progress(present, given)
        is_as_written = replace(given, start=True, changes="", group="") == replace(
            lookup.as_spec(present), changes="", group=""
        )
        if is_as_written and not _relinks(present, given):
            return None
    changes.plots[key] = given
    return "change" if present else "add", f"plot {given.title}"


def _standing_fact(reference: str) -> Fact | None:
    fact = _fact(reference) if reference else None
    return fact if fact and fact.stands else None


def _relinks(plot: Plot, given: PlotSpec) -> bool:
    """Whether a draft is to have another group, or change another fact."""
    group = groups.named(given.group) if given.group else None
    return plot.is_draft and (plot.group != group or plot.changes != _standing_fact(given.changes))


def apply(changes: WorldSpec) -> Steps[None]:
    for key, group in changes.groups.items():
        groups.store_from_file(key, group)
        yield
    for key, plot in changes.plots.items():
        with at("plots"), at(key):
            _store(key, plot)
        yield


@transaction()
def _store(key: str, given: PlotSpec) -> None:
    """Add a plot, or give it the file's words and rules. Its progress stays, and only a new one is started."""
    plot = Plot.objects.filter(key=key).first() or Plot(key=key, is_builders=True)
    is_new, hidden = plot.pk is None, (plot.ending, plot.averted, plot.beats)
    lookup.copy_from(given, plot)
    plot.at = plot.steps if plot.status == Plot.Status.ENDED else min(plot.at, plot.steps)
    if plot.is_draft:
        plot.group = groups.named(given.group) if given.group else None
        plot.changes = _standing_fact(given.changes)
    elif plot.is_open:
        plot.due = clock.now()
        if plot.is_sealed and hidden != (plot.ending, plot.averted, plot.beats):
            starting.seal(plot)
            plot.history.create(kind=PlotStep.Kind.RESEALED, at=plot.at, made=clock.now())
    plot.save()
    if is_new and given.start:
        starting.start(plot)
