"""Plots, titles and groups."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from server.web.subject_links import Links
from world.core import paging
from world.groups import groups
from world.groups import screens as group_screens
from world.models import Group, Plot
from world.plots import lookup, screens, starting, titles, views

_STEPS = 50
_FEW = 10


def cards(found: list[Plot]) -> list[dict[str, object]]:
    """What `_plots.html` shows of each plot."""
    return [
        {
            "plot": each,
            "kind": screens.kind(each),
            "track": [step < each.at for step in range(each.steps)],
            "about": (screens.beat_at(each, each.at) if each.is_open else "") or screens.ending(each),
            "prize": titles.name_of(each.prize),
        }
        for each in found
    ]


def listing(request: HttpRequest) -> HttpResponse:
    is_past = request.GET.get("show") == "past"
    found = (
        lookup.public().exclude(status="open").order_by("-id")
        if is_past
        else lookup.open_plots().order_by("id")
    )
    page = Paginator(found, paging.PAGE).get_page(request.GET.get("page"))
    held = views.holders(list(views.held_titles().reverse()[: paging.PAGE]))
    context = {"page": page, "plots": cards(list(page)), "is_past": is_past, "titles": held}
    return render(request, "plots.html", context)


def plot(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(Plot.objects.exclude(status=Plot.Status.DRAFT), pk=key)
    if not lookup.public().filter(pk=key).exists():
        return render(request, "plot_withheld.html", {"number": key})
    page = Paginator(views.history(found), _STEPS).get_page(request.GET.get("page"))
    steps = list(page)[::-1]
    details = screens.details(found)
    details.pop("Steps by", None)
    context = {
        **cards([found])[0],
        "details": details,
        "takers": titles.takers(found)[:_STEPS],
        "page": page,
        "story": screens.story(found, steps),
        "links": Links.of_facts(each.fact for each in steps if each.fact),
        "next": found.is_open and screens.what_a_step_takes(found),
        "command": screens.way_to_step(found).command,
        "commitment": found.seal and starting.commitment(found),
    }
    return render(request, "plot.html", context)


def seal(request: HttpRequest, key: int) -> HttpResponse:
    """The exact bytes whose hash was a sealed plot's commitment, once it has been played out."""
    found = get_object_or_404(lookup.public(), pk=key)
    if found.is_hidden or not found.seal:
        raise Http404
    return HttpResponse(found.seal, content_type="text/plain; charset=utf-8")


def group_listing(request: HttpRequest) -> HttpResponse:
    page = Paginator(group_screens.listed(), paging.PAGE).get_page(request.GET.get("page"))
    return render(request, "groups.html", {"page": page})


def group(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(Group, pk=key)
    context = {
        "group": found,
        "roll": group_screens.roll_of(found),
        "subject": groups.subject_of(found),
        "plots": cards(list(lookup.public().filter(group=found).order_by("-id")[:_FEW])),
    }
    return render(request, "group.html", context)
