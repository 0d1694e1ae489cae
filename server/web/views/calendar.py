"""The calendar, as a page and as an iCalendar feed (RFC 5545)."""

import re
from datetime import UTC, datetime

import icalendar
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from game.clock import WEEK
from server.site import Site
from server.web import logins
from server.web.subject_links import Links
from world.calendar import calendar
from world.calendar import screens as calendar_screens
from world.core import clock, settings

_PAGE = 20
_MOST_FED = 1000


class _Text(icalendar.vText):
    """Text, escaped as in section 3.3.11. The library's own takes a backslash before an N for a new line."""

    def to_ical(self) -> bytes:
        return re.sub(r"[\\;,]", r"\\\g<0>", self).replace("\n", "\\n").encode()


def listing(request: HttpRequest) -> HttpResponse:
    found = calendar.upcoming(logins.visitor(request)).prefetch_related("signups")
    page = Paginator(found, _PAGE).get_page(request.GET.get("page"))
    events = [(each, calendar_screens.when(each)) for each in page]
    links = Links(texts=[each.description for each in page], people=[each.host for each in page])
    feed_url = Site.from_environment().public_url or request.build_absolute_uri("/").rstrip("/")
    feed_url += reverse("events_feed")
    context = {"page": page, "events": events, "links": links, "feed": feed_url}
    return render(request, "events.html", context | {"subscription": re.sub("^https?", "webcal", feed_url)})


def feed(request: HttpRequest) -> HttpResponse:
    """Every event since a week ago. Times are in UTC, which each calendar program shows in its own zone."""
    whole = icalendar.Calendar(prodid="-//Sayso//Events//EN", version="2.0")
    whole.add("x-wr-calname", _Text(settings.rates()[settings.NAME]))
    for event in calendar.EVENT.readable().filter(ends__gt=clock.wall() - WEEK).order_by("-ends")[:_MOST_FED]:
        entry = icalendar.Event(
            uid=str(event.uid), status="CANCELLED" if event.is_called_off else "CONFIRMED"
        )
        for name, moment in (("dtstart", event.starts), ("dtend", event.ends), ("dtstamp", event.changed)):
            entry.add(name, datetime.fromtimestamp(moment, UTC))
        entry.add("sequence", event.revision)
        entry.add("summary", _Text(event.title))
        entry.add("description", _Text(f"{event.description}\n\nHosted by {event.host_name}.".strip()))
        whole.add_component(entry)
    return HttpResponse(whole.to_ical(), content_type="text/calendar; charset=utf-8")
