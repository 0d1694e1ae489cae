"""The trigger editor. It has the rights, the checks and the audit of the `trigger` command."""

import re

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from commands.manual.index import is_game_verb
from game.conflict import Player
from game.refusal import Refusal
from game.text import Sentence, fold, identifier, sentence, squeeze
from game.triggers.parsing import Misread
from game.triggers.vocabulary import VOCABULARY, glossary
from server.web.reactor_bridge import on_reactor, writing
from server.web.views.desk.forms import Answer, done, field, for_builders, last_answer
from server.web.views.record import query
from world.building import ownership, zoning
from world.core import paging
from world.models import Trigger
from world.stage import places, rooms
from world.stage.rooms import RoomInfo
from world.triggers import editing, screens


@for_builders
def choose_room(request: HttpRequest, who: Player) -> HttpResponse:
    words, zone, zones = fold(query(request)), request.GET.get("zone", ""), places.zones()

    def matches(room: int, name: str) -> bool:
        its_zone = zones.get(room, "")
        return zone in ("", its_zone) and (not words or words in fold(f"#{room} {name} {its_zone}"))

    names = on_reactor(lambda: ownership.editable(who))
    found = sorted((each for each in names if matches(each, names[each])), key=lambda each: fold(names[each]))
    page = Paginator(found, paging.PAGE).get_page(request.GET.get("page"))
    listed = rooms.described({each: names[each] for each in page})
    shown = Trigger.objects.filter(room__in=list(page), is_removed=False)
    counts = dict(shown.order_by().values_list("room").annotate(Count("id")))
    rows = [(each, zones.get(each.id), counts.get(each.id, 0)) for each in listed]
    return render(request, "desk/rooms.html", {"page": page, "rows": rows, "q": query(request), "zone": zone})


def _own_room(who: Player, key: int) -> RoomInfo:
    if (room := rooms.info(key)) is None:
        raise Http404
    return ownership.check_editor(who, room)


def _source(request: HttpRequest, who: Player, room: RoomInfo) -> Sentence:
    source = sentence(field(request, "source"), "That trigger")
    zoning.check_reach(who, room, source)
    return source


def _change(request: HttpRequest, who: Player, room: RoomInfo) -> tuple[str, str]:
    """Do what a form asks. Returns what was done, and the element in which to say so."""
    if not (number := field(request, "number")):
        row = editing.add_trigger(who, room, _source(request, who, room), is_game_verb)
        return f"Trigger {row.number} is added.", f"trigger-{row.number}"
    row, action = editing.get(room, identifier(number, "trigger")), field(request, "action")
    if field(request, "was") != row.source:
        raise Refusal(f"Nothing is done, since {row.author_name} has meanwhile changed it to: {row.source}")
    if action == "remove":
        return f"{editing.remove(who, row)} It read: {row.source}", "trigger-new"
    if action in ("on", "off"):
        if squeeze(field(request, "source")) not in ("", squeeze(row.source)):
            raise Refusal(f"You have changed its text. Save that first, and then switch it {action}.")
        return editing.switch(who, row, on=action == "on"), f"trigger-{row.number}"
    return editing.rewrite(who, room, row, _source(request, who, room), is_game_verb), f"trigger-{row.number}"


def _forms(room: RoomInfo, answer: Answer, typed: str) -> list[dict[str, object]]:
    """One for each trigger, and one for a new one. That one takes the answer about a trigger that has gone."""
    stored = {f"trigger-{each.number}": each for each in editing.of(room.id)}
    answered = answer.at if answer.at in stored else "trigger-new"
    forms: list[dict[str, object]] = []
    for name, row in (*stored.items(), ("trigger-new", None)):
        is_refused = answer.is_refusal and name == answered
        forms.append(
            {
                "id": name,
                "row": row,
                "source": typed if is_refused else row.source if row else "",
                "warnings": screens.warnings(room, row.source) if row and not is_refused else [],
                "answer": answer if name == answered else None,
            }
        )
    return forms


@for_builders
def edit(request: HttpRequest, who: Player, key: int) -> HttpResponse:
    try:
        room = on_reactor(lambda: _own_room(who, key))
    except Refusal as refusal:
        return render(request, "desk/not_yours.html", {"why": refusal.message}, status=403)
    answer = last_answer(request)
    if request.method == "POST":
        try:
            return done(request, request.path, *writing(lambda: _change(request, who, room)))
        except Refusal as refusal:
            answer = Answer(f"trigger-{field(request, 'number')}", refusal.message, is_refusal=True)
    context = {
        "room": room,
        "zone": places.zones().get(key),
        "exits": on_reactor(lambda: rooms.exits(key)),
        "forms": on_reactor(lambda: _forms(room, answer, field(request, "source"))),
        "words": {role: list(glossary(role).items()) for role in VOCABULARY},
    }
    return render(request, "desk/triggers.html", context)


@for_builders
def check(request: HttpRequest, who: Player, key: int) -> HttpResponse:
    """What saving would say of a trigger that is being typed, as part of a page."""
    typed = field(request, "source")

    def verdict() -> dict[str, object]:
        try:
            source = _source(request, who, room := _own_room(who, key))
            editing.check(room, source, is_game_verb)
        except Misread as error:
            text = sentence(typed)
            word, *after = re.split(r"(?=\s)", text[error.at :], maxsplit=1)
            return {
                "problem": error.message,
                "before": text[: error.at],
                "word": word or " ",
                "after": "".join(after),
            }
        except Refusal as refusal:
            return {"problem": refusal.message}
        return {"is_good": True, "warnings": screens.warnings(room, source)}

    return render(request, "desk/_verdict.html", on_reactor(verdict) if typed.strip() else {})
