"""Writing a plot of the world's, in one form."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from game.conflict import Player
from game.plots import spec
from game.refusal import Refusal
from game.registry import RULESETS
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views.desk.forms import answer_to, for_builders, last_answer
from world.core import paging
from world.core.transactions import transaction
from world.models import Plot
from world.plots import drafting, lookup, starting

_LONG = ("ending", "averted", "beats")


class _PlotForm(Form):
    ruleset = Text(label="Ruleset")
    title = Text(label="Title")
    ending = Text(
        label="Ending",
        help_text="The fact that is written when the track fills. {winner} is whoever did most.",
    )
    steps = Text(label="Steps", help_text="From 2 to 12.")
    dice = Text(label="Dice", help_text="Each step is a roll against this many. Empty for narrations.")
    pace = Text(label="Pace", help_text="The time between steps, as in 2d. With dice, 0 makes a raid.")
    every = Text(label="Every", help_text="It is a threat, and advances by itself this often, as in 3d.")
    averted = Text(label="Averted", help_text="The fact that is written if a threat is pushed back to 0.")
    beats = Text(label="Beats", help_text="One line for each step: an omen, or a clue if it is sealed.")
    sealed = Text(
        label="Sealed", help_text="With yes, its ending and beats are hidden, and you take no part."
    )
    prize = Text(label="Prize", help_text="A title, as in Harbourmaster (connections)/social.")
    group = Text(label="Group", help_text="The group that owns it.")
    changes = Text(label="Changes", help_text="The number of the fact that its ending changes.")
    next = Text(label="Next", help_text="The key of the plot that follows, as in: fever, truce if averted.")


@for_builders
def listing(request: HttpRequest, who: Player) -> HttpResponse:
    shown = on_reactor(lambda: lookup.PUBLIC | lookup.drafts_of(who))
    found = Plot.objects.filter(shown, key__isnull=False).order_by("-id")
    page = Paginator(found, paging.PAGE).get_page(request.GET.get("page"))
    return render(request, "desk/plots.html", {"page": page, "answer": last_answer(request)})


def _values(who: Player, key: int | None) -> dict[str, str]:
    if key is None:
        return {"ruleset": next(iter(RULESETS)), "steps": "6"}
    try:
        written = lookup.as_spec(drafting.get(who, key))
    except Refusal:
        raise Http404 from None
    fields = {name: spec.shown(written, name) for name in spec.FIELDS}
    return fields | {"ruleset": written.ruleset, "beats": "\n".join(written.beats)}


@transaction()
def _save(who: Player, key: int | None, given: dict[str, str], *, starts: bool) -> Plot:
    if key is None:
        plot = drafting.create(
            who, given["title"], given["ending"], is_builders=True, ruleset=given["ruleset"]
        )
    else:
        plot = drafting.get(who, key)
    for name in spec.FIELDS:
        drafting.set_field(who, plot, name, given[name])
    drafting.set_beats(who, plot, [each for each in given["beats"].splitlines() if each.strip()])
    spec.check(lookup.as_spec(plot))
    if starts:
        starting.start_own(who, plot)
    return plot


@for_builders
def edit(request: HttpRequest, who: Player, key: int | None = None) -> HttpResponse:
    form = _PlotForm.of(
        request, **({} if request.method == "POST" else on_reactor(lambda: _values(who, key)))
    )
    if form.is_valid():
        with form.catching_refusals():
            plot = writing(lambda: _save(who, key, form.cleaned_data, starts="start" in request.POST))
            said = f"Plot {plot.pk}, with the key {plot.key}, {'has started' if plot.is_open else 'is saved as a draft'}."
            return done(request, reverse("build_plots"), said)
    context = {
        "form": form,
        "key": key,
        "long": _LONG,
        "rulesets": list(RULESETS),
        "answer": answer_to(request, form),
    }
    return render(request, "desk/edit_plot.html", context)
