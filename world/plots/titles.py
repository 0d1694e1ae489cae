"""Titles: who holds each, how one changes hands, and the sheets that show them."""

from collections import Counter

from django.db.models import QuerySet

from game.conflict import Person, Player
from game.plots import prizes, spec
from game.refusal import Refusal
from game.registry import RULESETS
from game.screen import notice
from game.sheet import Sheet, SheetSet
from game.text import bare
from world.characters import lookup
from world.characters.sheets import sheets_of
from world.core.events import publish
from world.core.transactions import transaction
from world.groups import groups, members
from world.ledger import canon, facts
from world.models import Fact, Plot, PlotStep, Profile, Title
from world.plots import watching
from world.plots.events import TitleGiven
from world.stage import notify


def current() -> QuerySet[Title]:
    return Title.objects.filter(is_current=True)


def name_of(prize: str) -> str:
    return prizes.stored(prize).name


def folded(prize: str) -> str:
    return bare(name_of(prize)).removeprefix("the ")


def at_stake_in(plot: Plot) -> Title | None:
    """The title that a plot would take from its present holder."""
    return current().filter(folded=folded(plot.prize)).first() if plot.prize else None


def aim_at_holder(plot: Plot) -> None:
    """Have a starting plot that names a held title change its fact, and one that changes such a fact take its title."""
    held = at_stake_in(plot) or current().filter(fact=plot.changes_id or 0).first()
    if held is None:
        _check_is_free(plot)
        return
    name = name_of(held.prize)
    with spec.field("prize"):
        if (
            not plot.is_builders
            and Profile.objects.filter(pk=held.holder or 0, account=plot.account or 0).exists()
        ):
            raise Refusal(f"{name} is yours already. To keep it, challenge the steps of those who claim it.")
        if held.ruleset != plot.ruleset:
            raise Refusal(f"{name} is a title in {held.ruleset}, and can be taken only where that is played.")
        if plot.changes_id not in (None, held.fact_id):
            raise Refusal(f"Taking {name} changes fact {held.fact_id}, and a plot changes only one fact.")
        if plot.prize and folded(plot.prize) != held.folded:
            raise Refusal(
                f"Changing fact {held.fact_id} takes the title {name}, and a plot has only one prize."
            )
    plot.prize = held.prize
    if not plot.every:  # a threat's prize is for averting it, and `changes` is for its ending
        plot.changes = held.fact
    if held.holder:
        watching.add(plot, held.holder)


def _check_is_free(plot: Plot) -> None:
    """Refuse a player a title that nobody has won yet, if the world offers it or another ruleset's plot is after it."""
    if plot.is_builders or not plot.prize:
        return
    for other in (
        Plot.objects.filter(status__in=("open", "draft"))
        .exclude(prize="")
        .only("prize", "status", "ruleset", "is_builders")
    ):
        is_reserved = other.is_builders or (other.is_open and other.ruleset != plot.ruleset)
        if is_reserved and folded(other.prize) == folded(plot.prize):
            where = f"plot {other.pk}" if other.is_open else "a plot that is yet to start"
            raise Refusal(f"prize: {name_of(plot.prize)} must first be won in {where}.", field="prize")


def defender_of(plot: Plot) -> Person | None:
    """Who stands to lose by a plot: the holder of the title that it takes, or the author of the fact that it changes."""
    held = at_stake_in(plot)
    character = held.holder if held else plot.changes.author if plot.changes else None
    return lookup.person(profile) if (profile := Profile.objects.filter(pk=character or 0).first()) else None


def takers(plot: Plot) -> list[tuple[Player, int]]:
    """Those who have moved a plot, with their steps: the most first, and then the earliest."""
    steps = plot.history.filter(kind=PlotStep.Kind.STEP).exclude(shift=0).order_by("id")
    counts = Counter(steps.values_list("character", flat=True))
    found = Profile.objects.in_bulk([each for each in counts if each])
    return [(lookup.person(found[each]), made) for each, made in counts.most_common() if each in found]


def winner_of(plot: Plot) -> Person | None:
    """Who a plot's prize goes to: its owner or, against dice or with no owner, whoever made the most steps."""
    if plot.is_builders or plot.dice or plot.every:
        return next((who for who, _ in takers(plot)), None)
    owner = Profile.objects.filter(pk=plot.author or 0).first()
    return lookup.person(owner) if owner else None


def award(plot: Plot, fact: Fact, before: Title | None) -> None:
    """Give a plot's prize, in place of the title of that name that someone had `before`."""
    winner = None if plot.group else winner_of(plot)
    holder, loser = winner.id if winner else None, before.holder if before else None
    title = Title.objects.create(
        prize=plot.prize,
        folded=folded(plot.prize),
        ruleset=plot.ruleset,
        plot=plot,
        fact=fact,
        holder=holder,
        group=plot.group,
        is_given=plot.group is None,
        was_taken=loser not in (None, holder),
    )
    for each in {holder, loser}:
        show_on_sheet(each, plot.ruleset)
    publish(TitleGiven(title, plot, loser))


def grant(who: Person, prize: str, ruleset: str) -> None:
    """Give a world file's title to one of its characters, unless somebody has a title of that name."""
    if not current().filter(folded=folded(prize)).exists():
        fact = facts.record(f"{who.name} holds the title {name_of(prize)}.", canon.WORLD, "", ruleset=ruleset)
        Title.objects.create(prize=prize, folded=folded(prize), ruleset=ruleset, fact=fact, holder=who.id)
        show_on_sheet(who.id, ruleset)


@transaction()
def give(who: Player, plot: Plot, other: Player) -> None:
    """As a leader of the group that won a title, give it to a member."""
    title = current().filter(plot=plot).first()
    if title is None or title.group is None:
        raise Refusal(f"Plot {plot.pk} has won no group a title that still stands. See 'titles'.")
    groups.check_leads(who, title.group, f"gave a prize to {other.name}")
    if title.is_given:
        raise Refusal(f"{name_of(title.prize)} has been given already. Now only a plot can take it.")
    members.require(other, title.group, f"{other.name} is")
    title.holder, title.is_given = other.id, True
    title.save()
    show_on_sheet(other.id, plot.ruleset)
    publish(TitleGiven(title, plot))


def follow(fact: Fact) -> None:
    """Have a title last while its fact stands. The ticker updates the sheet, which a conflict may be saving just now."""
    title = Title.objects.filter(fact=fact).first()
    if title is None or title.is_current == fact.stands or not title.folded:
        return
    if not fact.stands or not current().filter(folded=title.folded).exists():
        Title.objects.filter(pk=title.pk).update(is_current=fact.stands, is_due=True)


@transaction()
def catch_up(key: int) -> None:
    title = Title.objects.get(pk=key)
    Title.objects.filter(pk=key).update(is_due=False)
    has_it = any(name_of(title.prize) in sheet.titles for sheet in _sheet_of(title))
    show_on_sheet(title.holder, title.ruleset)
    if title.holder and title.folded and has_it != title.is_current:
        change = "You have the title {} back" if title.is_current else "You have lost the title {}"
        if title.is_current or not current().filter(folded=title.folded, holder=title.holder).exists():
            notify.tell_or_keep(
                title.holder, notice(f"{change.format(name_of(title.prize))}. See 'fact {title.fact_id}'.")
            )


def _sheet_of(title: Title) -> list[Sheet]:
    """Its holder's sheet, in a list that is empty if there is none."""
    sheet = sheets_of(title.holder).get(title.ruleset) if title.holder and title.ruleset in RULESETS else None
    return [sheet] if sheet else []


def show_on_sheet(character: int | None, ruleset: str) -> None:
    """Bring the titles and prize dice on a character's sheet into line with what they hold."""
    if (
        character is None
        or ruleset not in RULESETS
        or not sheets_of(character).has(rules := RULESETS[ruleset])
    ):
        return
    held = current().filter(holder=character, ruleset=ruleset).order_by("id")
    won = [prizes.stored(each) for each in held.values_list("prize", flat=True)]

    def wear(related: SheetSet[Sheet], sheet: Sheet) -> str:
        sheet.titles = [each.name for each in won]
        rules.wear_prizes(related, sheet, won)
        return ""

    if won or ((sheet := sheets_of(character).get(rules)) and sheet.titles):
        sheets_of(character).apply(rules, wear)


def vacate(character: int, ruleset: str = "") -> None:
    """Leave a character's titles with no holder: all of them, or those of the ruleset whose sheet has left play."""
    held = Title.objects.filter(holder=character)
    (held.filter(ruleset=ruleset) if ruleset else held).update(holder=None)
