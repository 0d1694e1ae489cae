"""The world's record: facts, closed conflicts and published logs."""

import unicodedata

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from game import prompts, verifying
from game.refusal import Refusal
from game.registry import RULESETS, ruleset_named
from game.text import clean, fold
from server.web.middleware import SITE
from server.web.reactor_bridge import on_reactor
from server.web.subject_links import Links, texts_of
from server.web.views import visibility
from world.characters import restrictions
from world.conflicts import records
from world.conflicts import texts as conflict_texts
from world.conflicts.conflict_store import decode
from world.core import clock, settings
from world.ledger import facts, naming, questions, ranking
from world.ledger import screens as fact_screens
from world.models import ConflictRow
from world.roleplay import logs as log_texts
from world.roleplay import screens as scene_screens
from world.roleplay.logs import published_lines
from world.stage import sessions
from world.story import chronicle

_LATEST = 5
_PAGE = 50


def query(request: HttpRequest) -> str:
    """Ligatures are spelt out first, so that what is left is within a search's limit."""
    return unicodedata.normalize("NFKC", clean(request.GET.get("q", "")))[:200]


def front(request: HttpRequest) -> HttpResponse:
    context = {
        "welcome": settings.rates()[settings.WELCOME],
        "site": SITE,
        "online": sorted(
            (
                each.person
                for each in on_reactor(sessions.online)
                if each.person.id not in restrictions.unapproved()
            ),
            key=lambda each: fold(each.name),
        ),
        "sections": chronicle.so_far().shortened(_LATEST),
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
    context = {"facts": page.facts, "older": page.next, "q": words, "paged": after}
    return render(request, "ledger.html", context | {"links": Links.of_facts(page.facts)})


@never_cache
def fact(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(visibility.readable(request, facts.TEXT), pk=key)
    is_opposed = found.disputes_id or found.contested_in or not found.was_ever_true
    history = facts.history(found)
    context = {
        "fact": found,
        "facts": history,
        "links": Links.of_facts([found, *history], [found.answers]),
        "see_also": questions.links(found),
        "why_set_aside": fact_screens.why_set_aside(found),
        "subjects": [] if found.is_void else list(filter(visibility.shows, naming.subjects_of(found))),
        "is_unopposed": found.room_name and not is_opposed,
    }
    return render(request, "fact.html", context)


def _closed_conflict(request: HttpRequest, key: int) -> tuple[ConflictRow, bool]:
    """A closed conflict whose dice the visitor may check, and whether they may also read its words."""
    readable = visibility.readable(request, conflict_texts.TEXT).filter(pk=key, is_open=False).first()
    row = readable or get_object_or_404(records.with_public_dice(), pk=key)
    players = row.seats.values_list("character", flat=True)
    if row.sparring and (row.is_withheld or not restrictions.unapproved().isdisjoint(players)):
        raise Http404
    return row, readable is not None


@never_cache
def conflict(request: HttpRequest, key: int) -> HttpResponse:
    row, is_readable = _closed_conflict(request, key)
    closed, rules = decode(row), ruleset_named(row.ruleset)
    told = [*closed.journal, *closed.aftermath, *rules.stakes(closed).values(), prompts.headline(closed)]
    context = {
        "links": Links(
            texts=[*told, row.room_name, closed.acting.name, closed.resisting.name],
            people=[closed.acting.id, closed.resisting.id],
            rooms=[row.room],
        ),
        "row": row,
        "conflict": closed,
        "fact": visibility.readable(request, facts.TEXT).filter(conflict=row).first(),
        "headline": prompts.headline(closed),
        "stakes": [
            (closed.principal(side).name, text) for side, text in rules.stakes(closed).items() if text
        ],
        "dice": rules.show_rolls(closed),
    }
    return render(request, "conflict.html" if is_readable else "conflict_withheld.html", context)


@never_cache
def download(request: HttpRequest, key: int) -> HttpResponse:
    row, is_readable = _closed_conflict(request, key)
    closed = decode(row)
    story = {"journal": closed.journal, "result": [prompts.headline(closed), *closed.aftermath]}
    record = verifying.record(closed) | (story if is_readable else {name: [] for name in story})
    headers = {"Content-Disposition": f'attachment; filename="conflict-{key}.json"'}
    return JsonResponse(record, headers=headers, json_dumps_params={"indent": 1})


def logs(request: HttpRequest) -> HttpResponse:
    published = log_texts.TEXT.readable().prefetch_related("players").order_by("-id")
    page = Paginator(published, _PAGE).get_page(request.GET.get("page"))
    links = Links(
        texts=[each.room_name for each in page],
        people=[player.character for each in page for player in each.players.all()],
        rooms=[each.room for each in page],
    )
    return render(request, "logs.html", {"page": page, "links": links})


def log(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(log_texts.TEXT.readable(), pk=key)
    page = scene_screens.page_of(found.lines.order_by("id"), request.GET.get("page"))
    lines = scene_screens.replay(published_lines(found, page))
    players = list(found.players.filter(agrees=True).order_by("id"))
    links = Links(
        texts=[found.room_name, *texts_of(lines)],
        people=[each.character for each in players],
        rooms=[found.room],
    )
    context = {"log": found, "page": page, "lines": lines, "players": players, "links": links}
    return render(request, "log.html", context)
