"""Adding, changing and removing a room's triggers. Whether someone may is decided before it gets here."""

from collections.abc import Callable

from django.db.models import Max, QuerySet

from game import places
from game.conflict import Person
from game.refusal import Refusal
from game.text import Sentence, bare, fold, listed
from game.triggers.cautions import exits_named
from game.triggers.parsing import parse
from game.triggers.syntax import Script
from world.core import audit, clock
from world.core.transactions import transaction
from world.models import AuditEntry, Delay, Flag, Trigger
from world.stage import rooms
from world.stage.rooms import RoomInfo
from world.triggers import scripts

type VerbTest = Callable[[str], bool]
"""Says whether a verb is the game's, so that no room can be given it."""


def of(room: int) -> QuerySet[Trigger]:
    return Trigger.objects.filter(room=room, is_removed=False).order_by("number")


def get(room: RoomInfo, number: int, *, removed: bool = False) -> Trigger:
    rows = Trigger.objects.filter(room=room.id) if removed else of(room.id)
    if (row := rows.filter(number=number).first()) is None:
        raise Refusal(f"{room.name} has no such trigger. Type 'trigger/list' to see its triggers.")
    return row


def check(place: RoomInfo, source: str, is_game_verb: VerbTest) -> Script:
    """Parse a trigger, and check it against the room's exits and the game's verbs."""
    exits = (way.names for way in rooms.exits(place.id))
    return parse(source, places.surroundings(exits, is_game_verb))


def misfit(place: RoomInfo, source: str) -> str:
    """Why a trigger no longer parses in its room, or "" if it does. An exit or a word that it uses may have gone."""
    try:
        script = parse(source)
    except Refusal as refusal:
        return refusal.message
    here = {fold(name) for way in rooms.exits(place.id) for name in way.names}
    if missing := [f"'{each}'" for each in exits_named(script) if each not in here]:
        return f"There is no exit {listed(missing, 'or')} here."
    return f"Its verb, '{script.verb}', is now an exit's name." if bare(script.verb) in here else ""


def astray(place: RoomInfo) -> list[Trigger]:
    """The triggers that are on, and no longer fit their room."""
    return [each for each in of(place.id) if each.is_on and misfit(place, each.source)]


def broken_in(room: int) -> str:
    """Sentences to add to a builder's answer, if a change has left some of a room's triggers unfit."""
    if (place := rooms.info(room)) is None:
        return ""
    return "".join(
        f" Mend trigger {scripts.subject(each)}. {misfit(place, each.source)}" for each in astray(place)
    )


@transaction()
def add_trigger(who: Person, room: RoomInfo, source: Sentence, is_game_verb: VerbTest) -> Trigger:
    check(room, source, is_game_verb)
    if of(room.id).count() >= places.MOST_TRIGGERS:
        raise Refusal(f"A room has at most {places.MOST_TRIGGERS} triggers. Remove one first.")
    return create(who, room.id, source)


def create(who: Person | str, room: int, source: str, *, on: bool = True) -> Trigger:
    """Store a trigger that has been checked, under the room's next number."""
    last = Trigger.objects.filter(room=room).aggregate(last=Max("number"))["last"] or 0
    row = Trigger(room=room, number=last + 1, source=source, is_on=on)
    row.author, row.author_name = (None, who) if isinstance(who, str) else (who.id, who.name)
    _save(who, row, "added")
    return row


@transaction()
def rewrite(who: Person, room: RoomInfo, row: Trigger, source: Sentence, is_game_verb: VerbTest) -> str:
    check(room, source, is_game_verb)
    row.source, row.author, row.author_name = source, who.id, who.name
    return _save(who, row, "edited")


@transaction()
def switch(who: Person, row: Trigger, *, on: bool) -> str:
    row.is_on = on
    return _save(who, row, "switched on" if on else "switched off")


@transaction()
def remove(who: Person | str, row: Trigger) -> str:
    row.is_removed = True
    return _save(who, row, "removed")


def _save(who: Person | str, row: Trigger, what: str) -> str:
    """Save and audit a change, and drop the trigger's waiting delays. Returns the change in words."""
    interval = _interval(row.source) if row.is_on and not row.is_removed else None
    row.due = interval and clock.now() + interval
    row.save()
    Delay.objects.filter(trigger=row).delete()
    scripts.live.changed()
    audit.record(who, "trigger", scripts.subject(row), f"{what}: {row.source}")
    return f"Trigger {row.number} is {what}."


def _interval(source: str) -> int | None:
    try:
        return parse(source).interval
    except Refusal:  # a plugin's word has gone
        return None


def forget_room(room: int) -> None:
    Trigger.objects.filter(room=room).delete()
    Flag.objects.filter(room=room).delete()
    scripts.live.changed()


def history(row: Trigger) -> QuerySet[AuditEntry]:
    return audit.search(action="trigger").filter(subject=scripts.subject(row))


def set_tracing(who: Person, room: RoomInfo, on: bool | None) -> bool:
    """Start or stop watching a room's firings; with None, do the opposite of now. Returns whether they watch."""
    watching = scripts.tracers[room.id]
    on = who.id not in watching if on is None else on
    (watching.add if on else watching.discard)(who.id)
    return on
