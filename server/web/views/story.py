"""The chronicle with its feed, the roster, and the search over everything."""

from datetime import UTC, datetime

from django.contrib.syndication.views import Feed
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks

from game.refusal import Refusal
from server.web.middleware import SITE
from server.web.reactor_bridge import on_reactor
from server.web.views import visibility
from server.web.views.feed import fit_for_xml
from server.web.views.record import query
from world.core import paging, settings
from world.models import Fact
from world.roster import roster as rostered
from world.roster import views as roster_views
from world.story import chronicle, search

_ENTRIES = 30
_WEEKS = 8
_RESULTS = 10


def story(request: HttpRequest, week: int | None = None) -> HttpResponse:
    latest = chronicle.this_week()
    if week is not None and not 1 <= week <= latest:
        raise Http404
    found = chronicle.so_far() if week is None else chronicle.between(*chronicle.span_of(week))
    shown = found.shortened(_ENTRIES)
    first = min(latest, (week or latest) + _WEEKS // 2)
    context = {
        "name": "The story so far" if week is None else chronicle.name_of(week),
        "week": week,
        "sections": shown,
        "folded": found.folded(shown),
        "weeks": [(each, chronicle.name_of(each)) for each in range(first, max(0, first - _WEEKS), -1)],
    }
    return render(request, "story.html", context)


class _Weeks(Feed):  # type: ignore[type-arg]
    """The latest weeks that are over, but for any in which nothing was written."""

    feed_type = Atom1Feed

    def __init__(self, request: HttpRequest) -> None:
        self._site = SITE.public_url or request.build_absolute_uri("/").rstrip("/")

    def title(self) -> str:
        return f"{settings.rates()[settings.NAME]}: the story, week by week"

    def link(self) -> str:
        return self._site + reverse("story")

    def feed_url(self) -> str:
        return self._site + reverse("story_feed")

    def items(self) -> list[tuple[int, list[str]]]:
        last = chronicle.this_week() - 1
        weeks = range(last, max(0, last - _WEEKS // 2), -1)
        told = (
            (each, chronicle.as_lines(chronicle.between(*chronicle.span_of(each)), _ENTRIES))
            for each in weeks
        )
        return [each for each in told if each[1]]

    def item_title(self, item: tuple[int, list[str]]) -> str:
        return chronicle.name_of(item[0])

    def item_description(self, item: tuple[int, list[str]]) -> str:
        return linebreaks(fit_for_xml("\n".join(item[1])), autoescape=True)

    def item_link(self, item: tuple[int, list[str]]) -> str:
        return self._site + reverse("story_week", args=[item[0]])

    def item_updateddate(self, item: tuple[int, list[str]]) -> datetime:
        """When the week's last fact was written."""
        last = Fact.objects.filter(made__lte=chronicle.span_of(item[0])[1]).order_by("made").last()
        return datetime.fromtimestamp((last and last.recorded) or 0, UTC)


def feed(request: HttpRequest) -> HttpResponse:
    return _Weeks(request)(request)


def roster(request: HttpRequest) -> HttpResponse:
    offered = rostered.offered().filter(pk__in=visibility.profiles().values("pk"))
    page = Paginator(offered, paging.PAGE).get_page(request.GET.get("page"))
    pictured = set(
        visibility.portraits().filter(pk__in=[each.pk for each in page]).values_list("pk", flat=True)
    )
    cards = on_reactor(lambda: [(each, roster_views.card(each), each.pk in pictured) for each in page])
    return render(request, "roster.html", {"page": page, "cards": cards})


def everything(request: HttpRequest) -> HttpResponse:
    try:
        found, problem = search.everything(query(request), _RESULTS), ""
    except Refusal as refusal:
        found, problem = {}, refusal.message
    return render(request, "search.html", {"q": query(request), "found": found, "problem": problem})
