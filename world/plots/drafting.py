"""Writing a plot before it starts."""

from itertools import chain, count

from django.utils.text import slugify

from game.conflict import Player
from game.names import choose
from game.plots import spec
from game.plots.spec import PlotSpec
from game.refusal import Refusal
from game.season_file import MOST_PLOTS
from game.text import number
from world.characters import restrictions
from world.characters.sheets import sheets_of
from world.core.settings import rates
from world.core.transactions import transaction
from world.groups import groups
from world.ledger import facts
from world.models import Fact, Group, Plot
from world.plots import lookup, texts
from world.roleplay import scenes

MOST_DRAFTS = 5
"""Of one player's account."""


@transaction()
def create(who: Player, title: str, ending: str, *, is_builders: bool, ruleset: str = "") -> Plot:
    """Make a draft, by default in the ruleset where its author is. One that `is_builders` is a part of the world."""
    restrictions.check_approved(who, "write a plot")
    written = PlotSpec(ruleset=ruleset or scenes.ruleset_in_play(who.id).name, title=title, ending=ending)
    spec.tidy(written)
    texts.TEXT.admit(who, written.title, written.ending)
    plot = Plot(author=who.id, author_name=who.name, account=who.account, is_builders=is_builders)
    lookup.copy_from(written, plot)
    if is_builders:
        check_room_for(1)
        plot.key = _free_key(written.title)
    else:
        sheets_of(who.id).require(scenes.ruleset_in_play(who.id))
    plot.save()
    return plot


def check_few_drafts(who: Player) -> None:
    if Plot.objects.filter(account=who.account, status="draft", is_builders=False).count() > MOST_DRAFTS:
        raise Refusal(
            f"You have {MOST_DRAFTS} drafts, which is the most. Start or drop one; see 'plots/mine'."
        )


def check_room_for(more: int) -> None:
    if Plot.objects.exclude(key=None).count() + more > MOST_PLOTS:
        raise Refusal(f"A world has at most {MOST_PLOTS:,} plots of its own.")


def _free_key(title: str) -> str:
    word = slugify(title).removeprefix("the-")[:30].strip("-_")
    if not word or word.isdecimal():
        word = "plot"
    tries = chain([word], (f"{word}-{each}" for each in count(2)))
    return next(each for each in tries if not Plot.objects.filter(key=each).exists())


def get(who: Player, number: int) -> Plot:
    """A draft that someone may change."""
    if not (plot := lookup.get(number, who)).is_draft:
        raise Refusal(
            f"Plot {plot.pk} has started, and so cannot be changed. Its author can drop it, and write another."
        )
    return plot


@transaction()
def set_field(who: Player, plot: Plot, typed_name: str, typed: str) -> str:
    """Set one field of a draft, and return its name."""
    name = choose(typed_name, spec.FIELDS, "field of a plot")
    written = lookup.as_spec(plot)
    spec.set_field(written, name, typed)
    with spec.field(name):
        if name == "changes":
            plot.changes = _fact_to_change(who, plot, written.changes)
        elif name == "group":
            plot.group = _group_to_own(who, written.group)
        elif name == "next":
            written.next = {way: _reference(who, each) for way, each in written.next.items()}
    _store(
        who, plot, written, getattr(written, name) if name in ("title", "ending", "averted", "prize") else ""
    )
    return name


@transaction()
def set_beats(who: Player, plot: Plot, beats: list[str]) -> None:
    written = lookup.as_spec(plot)
    written.beats = beats
    _store(who, plot, written, *(each for each in beats if each not in plot.beats))


def _store(who: Player, plot: Plot, written: PlotSpec, *new_words: str) -> None:
    spec.tidy(written)
    if not plot.is_builders:
        spec.check_for_a_player(written, rates())
    texts.TEXT.admit(who, *new_words)
    lookup.copy_from(written, plot)
    if plot.account != who.account:  # a builder who changes another's draft has read it, and answers for it
        plot.author, plot.author_name, plot.account = who.id, who.name, who.account
    plot.save()


def _fact_to_change(who: Player, plot: Plot, typed: str) -> Fact | None:
    if not typed:
        return None
    key = number(
        typed.lower().removeprefix("fact").strip().removeprefix("#"), 1, 2**31 - 1, "A fact's number"
    )
    check_changeable(plot, fact := facts.get_public(key, who))
    return fact


def check_changeable(plot: Plot, fact: Fact) -> None:
    """Refuse a fact that this plot could never change. A builder's may change canon."""
    if not fact.stands:
        raise Refusal(f"Fact {fact.pk} no longer stands. See 'fact {fact.pk}' for what does.")
    if fact.is_canon and not plot.is_builders:
        raise Refusal(f"Fact {fact.pk} is canon, which only a builder's plot can change.")
    if fact.ruleset not in ("", plot.ruleset):
        raise Refusal(
            f"Fact {fact.pk} was made in {fact.ruleset}, and can be changed only where that is played."
        )


def _group_to_own(who: Player, typed: str) -> Group | None:
    if not typed:
        return None
    groups.check_leads(who, group := groups.find(typed), "gave it a plot")
    return group


def _reference(who: Player, typed: str) -> str:
    """How to store the plot that follows: one of its author's own drafts or, for a builder, any of the world's."""
    other = lookup.referred_to(typed)
    if other and other.key and lookup.is_builder(who):
        return other.key
    if other is None or not other.is_draft or other.author != who.id:
        raise Refusal("Name one of your own drafts, by its number. See 'plots/mine'.")
    return str(other.pk)
