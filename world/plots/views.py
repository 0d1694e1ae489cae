"""Plots and titles, as views."""

from django.db.models import Case, Q, QuerySet, When

from game import wording as words
from game.conflict import Player
from game.plots import spec, track, wording
from game.registry import RULESETS
from game.screen import Grid, Hint, Line, faint, heading, title
from game.text import bare, excerpt
from world.core import paging
from world.core.actions import Field, Id, Item, Layout, Listing, Offer, PageNumber, Part, View, next_page
from world.groups import members
from world.models import Plot, PlotStep, Profile, Title
from world.plots import actions, joining, lookup, screens, starting, stepping, titles, watching
from world.roleplay import scenes
from world.stage import accounts

_STEPS_SHOWN = 5
_AT_HOME = 5
_NEW = (Field("title", "Title"), Field("ending", "What is true once it succeeds", is_long=True))
_PRIZE = Field("prize", "A title that it wins you", is_optional=True)


def _item(plot: Plot) -> Item:
    kind, prize = f"{plot.ruleset} {screens.kind(plot)}", titles.name_of(plot.prize)
    name = f"{plot.title}, for {prize}" if prize not in plot.title else plot.title
    about = f"{kind.capitalize()}. {excerpt(screens.ending(plot), 160)}"
    cells = (str(plot.pk), name, kind, screens.standing(plot))
    return Item(name, about.strip(), screens.standing(plot), cells, ShowPlot(plot.pk))


def nearest_first(who: Player) -> QuerySet[Plot]:
    """The open plots, with those of the ruleset that someone is playing first."""
    elsewhere = Case(When(ruleset=scenes.ruleset_in_play(who.id).name, then=0), default=1)
    return lookup.open_plots().order_by(elsewhere, "id")


class PlotList(View, frozen=True):
    which: str = "open"
    """Or "past", or "mine"."""
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        name, command, found = "Open plots", "plots", nearest_first(who)
        if self.which == "past":
            name, command = "Past plots", "plots/past"
            found = lookup.public().exclude(status=Plot.Status.OPEN).order_by("-id")
        elif self.which == "mine":
            name, command = "Your plots", "plots/mine"
            own = lookup.open_plots().filter(Q(watches__character=who.id) | Q(author=who.id)).values("pk")
            found = Plot.objects.filter(lookup.drafts_of(who) | Q(pk__in=own), ruleset__in=RULESETS).order_by(
                "id"
            )
        shown, more = paging.one_page(found, self.page, command)
        start = Hint("plot/start <title> = <ending>", "Set out to make something true.")
        parts: list[Part] = [
            title(name),
            Listing([_item(each) for each in shown], ("Plot", "Title", "Kind", "Track")),
            Hint("plot <number>", "See one, and what you can do about it.")
            if shown
            else faint("There are none."),
            *next_page(more, "More", PlotList(self.which, self.page + 1)),
            Offer(
                "Start it", actions.StartPlot(), [*_NEW, _PRIZE], start, folded_as="Start a plot of your own"
            ),
            Offer("Draft it", actions.DraftPlot(), _NEW, folded_as="Draft a threat, a raid or a longer plot"),
            *(
                Offer(label, PlotList(which))
                for which, label in (
                    ("open", "Open plots"),
                    ("mine", "Yours, and drafts"),
                    ("past", "Past plots"),
                )
                if which != self.which
            ),
            Offer("Titles", TitleList()),
        ]
        return Layout(name, parts)


def home_section(who: Player) -> list[Part]:
    return [
        heading("Plots"),
        Listing([_item(each) for each in nearest_first(who)[:_AT_HOME]]),
        Offer("All plots", PlotList()),
    ]


def history(plot: Plot) -> QuerySet[PlotStep]:
    """A plot's story, latest first."""
    return plot.history.exclude(kind=PlotStep.Kind.PENDING).select_related("fact").order_by("-id")


class ShowPlot(View, frozen=True):
    number: Id
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        plot = lookup.get(self.number, who)
        name = f"Plot {plot.pk}: {plot.title}"
        back = Offer("Plots", PlotList())
        if plot.is_draft:
            return Layout(name, [title(name), *_draft(plot)], back)
        steps, more = paging.one_page(history(plot), self.page, f"plot {plot.pk} =", _STEPS_SHOWN)
        state = "" if plot.is_open else f", {plot.status}"
        parts: list[Part] = [
            title(name),
            Line(f"{wording.bar(plot)}{state}", label=screens.kind(plot).title()),
        ]
        parts += (Line(text, label=label) for label, text in screens.details(plot).items())
        for each in screens.story(plot, steps[::-1]):
            number = f" (fact {each.step.fact_id})" if each.step.kind == PlotStep.Kind.STEP else ""
            parts.append(Line(f"{excerpt(each.text, 300)}{number}", "prose", f"{each.day}, {each.at}"))
        parts += next_page(more, "Earlier steps", ShowPlot(plot.pk, self.page + 1))
        if plot.is_sealed and plot.seal:
            parts.append(faint(f"Commitment: {starting.commitment(plot)}"))
        parts += [*_offers(who, plot), Offer("Its page", f"/plots/{plot.pk}/")]
        return Layout(name, parts, back)


def _draft(plot: Plot) -> list[Part]:
    written, key = lookup.as_spec(plot), plot.pk
    values = {"ruleset": plot.ruleset, "key": plot.key} | {
        each: spec.shown(written, each) for each in spec.FIELDS[1:]
    }
    fields = [Field("field", "Field", choices=spec.FIELDS), Field("value", "Value", is_optional=True)]
    beat = [Field("text", "An omen, or a clue; empty to remove the last", is_long=True, is_optional=True)]
    return [
        faint("This is a draft, which players cannot see."),
        *(Line(text, label=name.title()) for name, text in values.items() if text),
        *(Line(text, "prose", f"Beat {number}") for number, text in enumerate(plot.beats, 1)),
        Offer(
            "Set",
            actions.SetPlotField(key),
            fields,
            Hint(f"plot/set {key}/<field> = <value>", "See 'help plot'."),
        ),
        Offer(
            "Add",
            actions.AddBeat(key),
            beat,
            Hint(f"plot/beat {key} = <text>", "Add a beat."),
            folded_as="Add a beat",
        ),
        Offer("Start it", actions.StartDraft(key), hint=Hint(f"plot/start {key}", "Start it.")),
        Offer("Delete it", actions.DropPlot(key), confirm="Delete this draft?"),
    ]


def _offers(who: Player, plot: Plot) -> list[Part]:
    key = plot.pk
    offers: list[Part] = []
    prize = titles.current().filter(plot=plot, is_given=False).first()
    if prize and prize.group and (member := members.find(who, prize.group)) and member.is_leader:
        give = Hint(f"plot/give {key} = <name>", "Give its prize to a member, for good.")
        offers.append(
            Offer("Give the prize", actions.GivePrize(key), [Field("name", "To which member")], give)
        )
    if not plot.is_open:
        return offers
    offers.append(Line(screens.what_a_step_takes(plot)))
    if reason := stepping.why_not(who, plot):
        offers.append(faint(reason))
    elif not joining.is_ready(who, RULESETS[plot.ruleset]):
        join = Hint(
            f"plot/join {key}",
            f"Go where {plot.ruleset} is played, with a ready-made sheet if you have none.",
        )
        offers.append(Offer("Take part", actions.JoinPlot(key), hint=join))
    else:
        offers.append(step_offer(plot))
    if who.id in watching.of(plot):
        offers.append(Offer("Stop watching", actions.WatchPlot(key, is_on=False)))
    else:
        offers.append(
            Offer("Watch", actions.WatchPlot(key), hint=Hint(f"plot/watch {key}", "Be told of each step."))
        )
    if lookup.is_owner(who, plot):
        offers.append(Offer("Give it up", actions.DropPlot(key), confirm="End this plot, with no fact?"))
    if accounts.is_staff(who):
        offers.append(
            Offer("End it", actions.EndPlot(key), [Field("reason", "Why")], folded_as="Staff: end it")
        )
    return offers


def step_offer(plot: Plot) -> Offer:
    rules, verb = RULESETS[plot.ruleset], stepping.verb(plot)
    fields = [Field("text", "What you do", is_long=True)]
    if plot.dice and rules.attributes:
        unused = words.words(track.open_attributes(plot, rules.attributes))
        fields.append(
            Field("attribute", "With what; empty for your best", is_optional=True, choices=["", *unused])
        )
    return Offer(
        verb.title(), actions.MakeStep(plot.pk, verb), fields, screens.way_to_step(plot), tab="scene"
    )


def held_titles() -> QuerySet[Title]:
    return titles.current().filter(ruleset__in=RULESETS).select_related("group").order_by("id")


def holders(found: list[Title]) -> list[tuple[Title, str, str]]:
    """Each of some titles, with its name and who has it."""
    names = dict(Profile.objects.filter(pk__in=[each.holder for each in found]).values_list("pk", "name"))
    rows = []
    for each in found:
        vacant = f"for {each.group.name} to give" if each.group and not each.is_given else "vacant"
        rows.append((each, titles.name_of(each.prize), names.get(each.holder or 0, vacant)))
    return rows


class TitleList(View, frozen=True):
    words: str = ""
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        matching = held_titles().filter(folded__contains=bare(excerpt(self.words, 80)).removeprefix("the "))
        found, more = paging.one_page(matching, self.page, f"titles {self.words}".strip())
        rows = [(name, holder, each.ruleset, str(each.fact_id)) for each, name, holder in holders(found)]
        prize = rows[0][0] if len(rows) == 1 else "<title>"
        how = Hint(f"plot/claim {prize} = <ending>", "Start a plot to take it, or to win a new one.")
        claim = [Field("prize", "The title"), Field("title", "The plot's title"), _NEW[1]]
        parts: list[Part] = [
            title("Titles"),
            Grid(("Title", "Holder", "Game", "Fact"), rows)
            if rows
            else faint("Nobody has won such a title yet."),
            *next_page(more, "More", TitleList(self.words, self.page + 1)),
            Offer("Start it", actions.StartPlot(), claim, how, folded_as="Start a plot for a title"),
        ]
        return Layout("Titles", parts, Offer("Plots", PlotList()))
