"""The world's record: facts, closed conflicts, characters and published logs."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from game import prompts, verifying
from game.refusal import Refusal
from game.registry import RULESETS, ruleset_named
from game.screen import Screen
from game.text import clean, fold
from server.web.middleware import SITE
from server.web.reactor_bridge import on_reactor
from server.web.views import _visible
from world.characters import profiles, standing
from world.characters import screens as character_screens
from world.characters.sheets import SheetHandler
from world.conflicts import records
from world.conflicts import screens as conflict_screens
from world.conflicts.conflict_store import decode
from world.core import clock, settings
from world.core.transactions import log_errors
from world.ledger import facts, index, naming, ranking
from world.ledger import screens as fact_screens
from world.models import Ban, Fact, SceneLog
from world.roleplay import screens as scene_screens
from world.roleplay.logs import published_lines
from world.stage import sessions

_LATEST = 5
_PAGE = 50
_RECENT_CONFLICTS = 20


def query(request: HttpRequest) -> str:
    return clean(request.GET.get("q", ""))[:200]


def front(request: HttpRequest) -> HttpResponse:
    context = {
        "welcome": settings.rates()[settings.WELCOME],
        "site": SITE,
        "online": sorted(
            (
                each.person
                for each in on_reactor(sessions.online)
                if each.person.id not in standing.unapproved()
            ),
            key=lambda each: fold(each.name),
        ),
        "facts": index.search()[:_LATEST],
        "rulesets": [each for each in RULESETS.values() if settings.rates()[settings.enabled(each)]],
        "now": clock.now(),
    }
    return render(request, "front.html", context)


def ledger(request: HttpRequest) -> HttpResponse:
    """Paged by the last number shown rather than by an offset, so that no page has to count the rest."""
    words, after, old = query(request), request.GET.get("before", ""), "old" in request.GET
    try:
        page = ranking.page(words, after=after, old=old)
    except Refusal:
        page, after = ranking.page(words, old=old), ""
    return render(
        request, "ledger.html", {"facts": page.facts, "older": page.next, "q": words, "paged": after}
    )


def fact(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(Fact, pk=key)
    is_opposed = found.disputes_id or found.set_aside or found.contested_in or found.voided
    context = {
        "fact": found,
        "facts": facts.history(found),
        "source": fact_screens.source(found),
        "why_set_aside": fact_screens.why_set_aside(found),
        "subjects": [] if found.voided else list(filter(_visible.shows, naming.subjects_of(found))),
        "is_unopposed": found.room_name and not is_opposed,
    }
    return render(request, "fact.html", context)


def conflict(request: HttpRequest, key: int) -> HttpResponse:
    row = _visible.conflict(key)
    closed, rules = decode(row), ruleset_named(row.ruleset)
    context = {
        "row": row,
        "conflict": closed,
        "fact": Fact.objects.filter(conflict=row).first(),
        "headline": prompts.headline(closed),
        "stakes": [
            (closed.principal(side).name, text) for side, text in rules.stakes(closed).items() if text
        ],
        "dice": rules.show_rolls(closed),
    }
    return render(request, "conflict_withheld.html" if row.is_withheld else "conflict.html", context)


def download(request: HttpRequest, key: int) -> HttpResponse:
    closed = decode(row := _visible.conflict(key))
    story = {"journal": closed.journal, "result": [prompts.headline(closed), *closed.aftermath]}
    record = verifying.record(closed) | ({name: [] for name in story} if row.is_withheld else story)
    headers = {"Content-Disposition": f'attachment; filename="conflict-{key}.json"'}
    return JsonResponse(record, headers=headers, json_dumps_params={"indent": 1})


def characters(request: HttpRequest) -> HttpResponse:
    found = _visible.profiles().order_by("name").only("name", "last_seen")
    if words := fold(query(request)):
        found = found.filter(names__folded__contains=words).distinct()
    page = Paginator(found, _PAGE).get_page(request.GET.get("page"))
    return render(request, "characters.html", {"page": page, "q": query(request)})


def character(request: HttpRequest, key: int) -> HttpResponse:
    profile = get_object_or_404(_visible.profiles(), pk=key)
    if Ban.objects.filter(pk=profile.account).exists():
        return render(request, "character_withheld.html", {"name": profile.name})
    screens: list[Screen] = []
    for rules in RULESETS.values():
        with log_errors(f"Showing a {rules.name} sheet"):
            screens += map(character_screens.sheet, SheetHandler(key).history(rules))
    context = {
        "profile": profile,
        "details": profiles.details(profile),
        "relationships": [
            each for each in profiles.relationships(profile) if each.other_id not in standing.unapproved()
        ],
        "sheets": screens,
        "conflicts": [
            (row, conflict_screens.summary(decode(row)))
            for row in records.of(key).filter(is_open=False, sparring=False)[:_RECENT_CONFLICTS]
        ],
        "logs": SceneLog.objects.filter(
            is_published=True, players__character=key, players__agrees=True
        ).order_by("-id")[:_PAGE],
    }
    return render(request, "character.html", context)


def logs(request: HttpRequest) -> HttpResponse:
    published = SceneLog.objects.filter(is_published=True).prefetch_related("players").order_by("-id")
    return render(
        request, "logs.html", {"page": Paginator(published, _PAGE).get_page(request.GET.get("page"))}
    )


def log(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(SceneLog, pk=key, is_published=True)
    page = scene_screens.page_of(found.lines.order_by("id"), request.GET.get("page"))
    return render(
        request,
        "log.html",
        {"log": found, "page": page, "lines": scene_screens.replay(published_lines(found, page))},
    )
