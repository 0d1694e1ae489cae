"""The Atom feed of new facts."""

import re
from datetime import UTC, datetime

from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks

from game.text import clean, excerpt
from server.web.middleware import SITE
from server.web.views import visibility
from world.core import settings
from world.ledger import facts
from world.models import Fact

_LATEST = 50


def fit_for_xml(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "", clean(text))


class NewFacts(Feed):  # type: ignore[type-arg]
    """The latest facts that stand. Its links are absolute, or Django would take their host from its sites table."""

    feed_type = Atom1Feed

    def __init__(self, request: HttpRequest) -> None:
        self._site = SITE.public_url or request.build_absolute_uri("/").rstrip("/")

    def title(self) -> str:
        return f"{settings.rates()[settings.NAME]}: new facts"

    def link(self) -> str:
        return self._site + reverse("facts")

    def feed_url(self) -> str:
        return self._site + reverse("feed")

    def items(self) -> list[Fact]:
        """A secret counts as new when it is revealed."""
        standing = facts.TEXT.readable().filter(status=Fact.Status.STANDS)
        standing = standing.prefetch_related("mentions__subject")
        revealed = standing.filter(revealed__isnull=False).order_by("-recorded")
        latest = {*standing.order_by("-id")[:_LATEST], *revealed[:_LATEST]}
        return sorted(latest, key=lambda each: (each.recorded or 0, each.pk), reverse=True)[:_LATEST]

    def item_title(self, item: Fact) -> str:
        return fit_for_xml(f"Fact {item.pk}: {excerpt(item.text, 80)}")

    def item_description(self, item: Fact) -> str:
        """Feed readers take this as HTML."""
        answered = f"\n\nIt won against: {item.answers}" if item.answers else ""
        return linebreaks(fit_for_xml(item.text + answered), autoescape=True)

    def item_link(self, item: Fact) -> str:
        return self._site + reverse("fact", args=[item.pk])

    def item_author_name(self, item: Fact) -> str:
        return item.author_name

    def item_categories(self, item: Fact) -> list[str]:
        return sorted(
            fit_for_xml(each.subject.name) for each in item.mentions.all() if visibility.shows(each.subject)
        )

    def item_pubdate(self, item: Fact) -> datetime | None:
        return datetime.fromtimestamp(item.recorded, UTC) if item.recorded else None

    def item_updateddate(self, item: Fact) -> datetime:
        """Atom requires this. A fact whose time was not kept gets the start of 1970, and so never looks new."""
        return datetime.fromtimestamp(item.recorded or 0, UTC)


def new_facts(request: HttpRequest) -> HttpResponse:
    return NewFacts(request)(request)
