"""The rules and help, from the same source as in the game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from commands.manual import index
from commands.manual.pages import find, pages, replaced
from game.markdown import as_html
from server.web.reactor_bridge import on_reactor


def contents(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "help.html",
        {"pages": pages().values(), "groups": index.by_category(on_reactor(index.listed_commands))},
    )


def page(request: HttpRequest, name: str) -> HttpResponse:
    found, original = on_reactor(lambda: (find(name), replaced(name)))
    if found is None:
        raise Http404
    if original and "built-in" in request.GET:
        found, original = original, None
    html = as_html(found.source)
    if "<h1" not in html:
        html = format_html("<h1>{}</h1>", found.title) + html
    context = {"page": found, "original": original, "pages": pages().values(), "html": mark_safe(html)}
    return render(request, "page.html", context)
