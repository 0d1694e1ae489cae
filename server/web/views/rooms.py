"""The map: the rooms around one room, drawn and in words."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from game.text import fold
from server.web import map_drawing
from server.web.reactor_bridge import on_reactor
from server.web.views.record import query
from world.models import Subject
from world.stage import atlas, rooms
from world.subjects import lookup

_PAGE = 40
_WAYS_OF_A_NEIGHBOUR = 8


def neighbourhood(request: HttpRequest, key: int | None = None) -> HttpResponse:
    """Around the lobby, unless a room is named. With `?q=`, the rooms that have those letters."""
    places, lobby = atlas.public(), on_reactor(rooms.lobby)
    if (centre := places.get(lobby if key is None else key)) is None:
        raise Http404
    if words := fold(query(request)):
        found = [each for each in places.values() if words in fold(each.name)]
        page = Paginator(sorted(found, key=lambda each: fold(each.name)), _PAGE).get_page(
            request.GET.get("page")
        )
        return render(request, "map.html", {"page": page, "q": query(request)})

    def leading(ways: list[atlas.Way]) -> list[tuple[str, atlas.MapRoom]]:
        return [(way.name, places[way.to]) for way in ways]

    drawings = {
        "broad": map_drawing.draw(places, centre.id, across=2, down=2),
        "narrow": map_drawing.draw(places, centre.id, across=1, down=3),
    }
    around = {box.place.id: box.place for each in drawings.values() for box in each.boxes[1:]}
    context = {
        "centre": centre,
        "subject": next(iter(lookup.for_sources(Subject.Kind.ROOM, [centre.id])), None),
        "drawings": drawings,
        "page": Paginator(leading(centre.ways), _PAGE).get_page(request.GET.get("page")),
        "around": [
            (each, leading(each.ways[:_WAYS_OF_A_NEIGHBOUR]), len(each.ways[_WAYS_OF_A_NEIGHBOUR:]))
            for each in around.values()
        ],
    }
    return render(request, "map.html", context)
