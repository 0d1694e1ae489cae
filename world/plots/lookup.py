"""Finding plots, who may read and change them, and a plot as its author wrote it."""

from django.db.models import Q, QuerySet

from game.clock import exactly
from game.conflict import Person, Player
from game.plots import spec
from game.plots.spec import PlotSpec
from game.refusal import Refusal
from game.registry import RULESETS
from game.text import excerpt, fold
from world.characters.lookup import characters_of
from world.ledger import canon
from world.models import Plot
from world.stage import accounts

PUBLIC = Q(is_withheld=False) & ~Q(status=Plot.Status.DRAFT)


def public() -> QuerySet[Plot]:
    """The plots that anyone may see. A removed ruleset's are kept, and not shown."""
    return Plot.objects.filter(PUBLIC, ruleset__in=RULESETS)


def open_plots() -> QuerySet[Plot]:
    return public().filter(status=Plot.Status.OPEN)


def is_builder(who: Player) -> bool:
    return accounts.role(who.account) != "player"


def drafts_of(who: Player) -> Q:
    """Selects the drafts that someone may read and change. A builder has all of the world's but another's sealed one."""
    own = Q(account=who.account)
    if is_builder(who):
        own |= Q(is_builders=True, is_sealed=False)
    return Q(status=Plot.Status.DRAFT, is_withheld=False) & own


def get(number: int, who: Player) -> Plot:
    """A plot that someone may see. Any other is refused as if it did not exist."""
    plot = Plot.objects.filter(PUBLIC | drafts_of(who), pk=number, ruleset__in=RULESETS).first()
    if plot is None:
        raise Refusal(f"There is no plot {number}. Type 'plots' to see those that are open.")
    return plot


def get_open(number: int, who: Player) -> Plot:
    plot = get(number, who)
    if plot.is_draft:
        raise Refusal(f"Plot {plot.pk} is a draft. Type 'plot/start {plot.pk}' when it is ready.")
    if not plot.is_open:
        raise Refusal(f"Plot {plot.pk} is over. See 'plot {plot.pk}' for how it went.")
    return plot


def referred_to(reference: str) -> Plot | None:
    """The plot with a key or a number, as a trigger or another plot names it."""
    if reference.isascii() and reference.isdecimal():
        return Plot.objects.filter(pk=int(reference[:15])).first()
    return Plot.objects.filter(key=reference).first()


def find(typed: str, who: Player) -> int:
    """The number of the plot that a number, a key or a part of an open plot's title means."""
    typed = excerpt(typed.strip().removeprefix("#"), 200)
    if typed.isascii() and typed.isdecimal() and len(typed) < 10:
        return int(typed)
    keyed = Plot.objects.filter(PUBLIC | drafts_of(who), key=fold(typed)).first()
    found = list(open_plots().filter(title__icontains=typed).order_by("id").values_list("pk", flat=True)[:2])
    if keyed and (keyed.is_open or len(found) != 1):
        return keyed.pk
    if len(found) != 1:
        problem = "More than one open plot has" if found else "No open plot has"
        raise Refusal(f"{problem} '{excerpt(typed, 40)}' in its title. Type 'plots', and use its number.")
    return found[0]


def author_of(plot: Plot) -> Person:
    return canon.WORLD if plot.author is None else Person(plot.author, plot.author_name, plot.account)


def as_spec(plot: Plot) -> PlotSpec:
    return PlotSpec(
        ruleset=plot.ruleset,
        title=plot.title,
        ending=plot.ending,
        steps=plot.steps,
        pace="" if plot.pace is None else exactly(plot.pace),
        every=exactly(plot.every) if plot.every else "",
        dice=plot.dice,
        averted=plot.averted,
        beats=list(plot.beats),
        sealed=plot.is_sealed,
        next=dict(plot.follows),
        changes=str(plot.changes_id or ""),
        group=(plot.group.key or plot.group.name) if plot.group else "",
        prize=plot.prize,
    )


def copy_from(written: PlotSpec, plot: Plot) -> None:
    """Give a plot the fields of a tidy spec, but for `changes` and `group`, which must be looked up."""
    plot.ruleset, plot.title, plot.ending = written.ruleset, written.title, written.ending
    plot.averted, plot.beats, plot.prize = written.averted, written.beats, written.prize
    plot.steps, plot.dice, plot.is_sealed, plot.follows = (
        written.steps,
        written.dice,
        written.sealed,
        written.next,
    )
    plot.pace, plot.every = spec.seconds(written.pace), spec.seconds(written.every)


def is_owner(who: Player, plot: Plot) -> bool:
    """The world's plots are any builder's. A player's follows its author, who may have come from the roster."""
    if plot.is_builders:
        return is_builder(who)
    return plot.author in {each.id for each in characters_of(who.account)}
