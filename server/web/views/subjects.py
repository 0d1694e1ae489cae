"""The subjects of the record, as an encyclopedia."""

from string import ascii_lowercase

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from game.refusal import Refusal
from server.web.subject_links import Links
from server.web.views import visibility, wiki
from server.web.views.record import query
from world.models import Subject, SubjectPicture
from world.stage import atlas
from world.subjects import lookup, reading, screens

_NAMES = 100
_FEW = 10
_PAGE = 30
_KINDS = {
    "characters": ("Characters", Subject.Kind.CHARACTER),
    "npcs": ("NPCs", Subject.Kind.NPC),
    "groups": ("Groups", Subject.Kind.GROUP),
    "places": ("Places", Subject.Kind.ROOM),
    "others": ("Everything else", Subject.Kind.ADDED),
}
_NO_LETTER = "other"


def _under(letter: str, found: QuerySet[Subject]) -> QuerySet[Subject]:
    """Those filed under a letter. The bounds let the database read only that part of its index."""
    found = found.filter(filed__startswith=letter, filed__gte=letter)
    if letter == "z":
        return found
    return found.filter(filed__lt=chr(ord(letter) + 1))


def listing(request: HttpRequest) -> HttpResponse:
    """Filed as a reader would look for them: without case, accents or a leading "the"."""
    found = visibility.subjects(lookup.listing(query(request)))
    kind, letter = request.GET.get("kind", ""), request.GET.get("letter", "")
    if kind in _KINDS:
        found = found.filter(kind=_KINDS[kind][1])
    if letter == _NO_LETTER:
        found = found.exclude(filed__regex="^[a-z]")
    elif letter in tuple(ascii_lowercase):
        found = _under(letter, found)
    page = Paginator(found, _NAMES).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "q": query(request),
        "kind": kind if kind in _KINDS else "",
        "kinds": {name: label for name, (label, _) in _KINDS.items()},
        "letter": letter,
        "letters": [*ascii_lowercase, _NO_LETTER],
    }
    return render(request, "subjects.html", context)


def subject(request: HttpRequest, key: int) -> HttpResponse:
    """The latest of each section, or with `?show=`, a longer page of one."""
    found = get_object_or_404(visibility.subjects(Subject.objects.all()), pk=key)
    if found.merged_into_id:
        return redirect("subject", found.merged_into_id, permanent=True)
    if (section := request.GET.get("show", "")) in screens.HEADINGS:
        try:
            pages = [reading.page(found, section, _PAGE, request.GET.get("before", ""))]
        except Refusal:
            raise Http404 from None
    else:
        section, pages = "", [reading.page(found, each, _FEW) for each in screens.HEADINGS]
    entries = [each for page in pages for each in page.entries]
    is_character, is_room = found.kind == Subject.Kind.CHARACTER, found.kind == Subject.Kind.ROOM
    context = {
        "subject": found,
        "links": Links.of_facts(
            (each.fact for each in entries if each.fact), (each.text for each in entries if not each.fact)
        ),
        "has_portrait": is_character and visibility.portraits().filter(pk=found.source or 0).exists(),
        "is_on_map": is_room and found.source in atlas.public(),
        "description": wiki.description(found),
        "has_history": found.revisions.exists(),
        "has_picture": SubjectPicture.objects.filter(pk=key).exists(),
        "kind": screens.kind(found),
        "aliases": lookup.aliases(found),
        "is_one_section": bool(section),
        "sections": [
            (screens.HEADINGS[page.section], page, [each.fact for each in page.entries])
            for page in pages
            if page.entries
        ],
    }
    return render(request, "subject.html", context)


def of_character(request: HttpRequest, key: int) -> HttpResponse:
    shown = visibility.subjects(Subject.objects.all())
    return redirect("subject", get_object_or_404(shown, kind=Subject.Kind.CHARACTER, source=key).pk)
