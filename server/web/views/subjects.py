"""The subjects of the record."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from game.refusal import Refusal
from server.web.views import _visible
from server.web.views.record import query
from world.models import Subject
from world.subjects import lookup, reading, screens

_NAMES = 100
_FEW = 10
_PAGE = 30


def listing(request: HttpRequest) -> HttpResponse:
    page = Paginator(_visible.subjects(lookup.listing(query(request))), _NAMES).get_page(
        request.GET.get("page")
    )
    return render(request, "subjects.html", {"page": page, "q": query(request)})


def subject(request: HttpRequest, key: int) -> HttpResponse:
    """The latest of each section, or with `?show=`, a longer page of one."""
    found = get_object_or_404(_visible.subjects(Subject.objects.all()), pk=key)
    if found.merged_into_id:
        return redirect("subject", found.merged_into_id, permanent=True)
    if (section := request.GET.get("show", "")) in screens.HEADINGS:
        try:
            pages = [reading.page(found, section, _PAGE, request.GET.get("before", ""))]
        except Refusal:
            raise Http404 from None
    else:
        section, pages = "", [reading.page(found, each, _FEW) for each in screens.HEADINGS]
    context = {
        "subject": found,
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
    shown = _visible.subjects(Subject.objects.all())
    return redirect("subject", get_object_or_404(shown, kind=Subject.Kind.CHARACTER, source=key).pk)
