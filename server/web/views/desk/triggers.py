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
from server.web.forms import Form, Text, done
from server.web.reactor_bridge import on_reactor, writing
from server.web.views.desk.forms import Answer, answer_to, for_builders
from server.web.views.record import query
from world.building import ownership, zoning
from world.core import paging
from world.models import Trigger
from world.stage import places, rooms
from world.stage.rooms import RoomInfo
from world.triggers import editing, screens


class _TriggerForm(Form):
    number = Text()
    action = Text()
    was = Text()
    source = Text()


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


def _source(who: Player, room: RoomInfo, typed: str) -> Sentence:
    source = sentence(typed, "That trigger")
    zoning.check_reach(who, room, source)
    return source


def _change(who: Player, room: RoomInfo, number: str, action: str, was: str, source: str) -> tuple[str, str]:
    """Do what a form asks. Returns what was done, and the element in which to say so."""
    if not number:
        row = editing.add_trigger(who, room, _source(who, room, source), is_game_verb)
        return f"Trigger {row.number} is added.", f"trigger-{row.number}"
    row = editing.get(room, identifier(number, "trigger"))
    if was != row.source:
        raise Refusal(f"Nothing is done, since {row.author_name} has meanwhile changed it to: {row.source}")
    if action == "remove":
        return f"{editing.remove(who, row)} It read: {row.source}", "trigger-new"
    if action in ("on", "off"):
        if squeeze(source) not in ("", squeeze(row.source)):
            raise Refusal(f"You have changed its text. Save that first, and then switch it {action}.")
        return editing.switch(who, row, on=action == "on"), f"trigger-{row.number}"
    return editing.rewrite(who, room, row, _source(who, room, source), is_game_verb), f"trigger-{row.number}"


def _forms(room: RoomInfo, answer: Answer, typed: str) -> list[dict[str, object]]:
    """A form for each trigger, and a last for adding one. An answer about a trigger that has gone is shown there."""
    stored = {f"trigger-{each.number}": each for each in editing.of(room.id)}
    answered = answer.at if answer.at in stored else "trigger-new"
    forms: list[dict[str, object]] = []
    for name, row in (*stored.items(), ("trigger-new", None)):
        form: dict[str, object] = {"id": name, "row": row, "answer": answer if name == answered else None}
        if answer.is_refusal and name == answered:
            form["source"] = typed
        elif row:
            form.update(source=row.source, warnings=screens.warnings(room, row.source))
        forms.append(form)
    return forms


@for_builders
def edit(request: HttpRequest, who: Player, key: int) -> HttpResponse:
    try:
        room = on_reactor(lambda: _own_room(who, key))
    except Refusal as refusal:
        return render(request, "desk/not_yours.html", {"why": refusal.message}, status=403)
    form = _TriggerForm.of(request)
    if form.is_valid():
        with form.catching_refusals():
            return done(request, request.path, *writing(lambda: _change(who, room, **form.cleaned_data)))
    answer = answer_to(request, form, f"trigger-{form['number'].value()}")
    context = {
        "room": room,
        "zone": places.zones().get(key),
        "exits": on_reactor(lambda: rooms.exits(key)),
        "forms": on_reactor(lambda: _forms(room, answer, form["source"].value())),
        "words": {role: list(glossary(role).items()) for role in VOCABULARY},
    }
    return render(request, "desk/triggers.html", context)


@for_builders
def check(request: HttpRequest, who: Player, key: int) -> HttpResponse:
    """Check a trigger that is being typed, without saving it. Returns a fragment of HTML."""
    typed = _TriggerForm.of(request)["source"].value()

    def verdict() -> dict[str, object]:
        try:
            room = _own_room(who, key)
            source = _source(who, room, typed)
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
