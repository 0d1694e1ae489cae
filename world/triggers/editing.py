"""Builders write, test and watch triggers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db.models import Max, QuerySet

from game import places
from game.clock import when
from game.conflict import Person
from game.names import choose
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import fold, identifier, listed, sentence
from game.triggers.cautions import cautions
from game.triggers.parsing import parse
from game.triggers.situation import TriggerEvent
from game.triggers.slots import SLOTS, Mismatch, Token
from game.triggers.syntax import Script
from world.core import audit, clock, settings
from world.core.transactions import saving
from world.models import Delay, Flag, Trigger
from world.stage import rooms
from world.stage.rooms import RoomInfo
from world.triggers import scripts
from world.triggers.situation import InRoom

type VerbTest = Callable[[str], bool]

_SUPPOSED = ("kind", "attribute", "winner", "margin", "text", "hour")


def of(room: int) -> QuerySet[Trigger]:
    return Trigger.objects.filter(room=room, is_removed=False).order_by("number")


def find(place: RoomInfo, typed: str, *, removed: bool = False) -> Trigger:
    rows = Trigger.objects.filter(room=place.id) if removed else of(place.id)
    if (row := rows.filter(number=identifier(typed, "trigger")).first()) is None:
        raise Refusal(f"{place.name} has no such trigger. Type 'trigger/list' to see its triggers.")
    return row


def check(place: RoomInfo, source: str, is_game_verb: VerbTest) -> Script:
    exits = (way.names for way in rooms.exits(place.id))
    return parse(source, places.surroundings(exits, is_game_verb))


def fits(place: RoomInfo, source: str) -> bool:
    """False once an exit that it names has gone."""
    try:
        check(place, source, lambda line: False)
    except Refusal:
        return False
    return True


def _cautions(place: RoomInfo, source: str) -> list[str]:
    lost = (
        []
        if fits(place, source)
        else ["It names an exit that is not here, or its verb is now an exit's name."]
    )
    found = cautions(parse(source), place.ruleset, settings.rates()[settings.BONUS])
    return [f"Warning: {each}" for each in dict.fromkeys([*lost, *found])]


def astray(place: RoomInfo) -> list[Trigger]:
    """The triggers that are on, and no longer fit their room."""
    return [each for each in of(place.id) if each.is_on and not fits(place, each.source)]


def broken_in(room: int) -> str:
    """A sentence to add to a builder's answer, if a change has left some of a room's triggers astray."""
    place = rooms.info(room)
    numbers = [str(each.number) for each in astray(place)] if place else []
    return f" Triggers in #{room} now name a missing exit, so mend: {', '.join(numbers)}." if numbers else ""


@saving()
def add(who: Person, place: RoomInfo, typed: str, is_game_verb: VerbTest) -> str:
    check(place, source := sentence(typed, "That trigger"), is_game_verb)
    if of(place.id).count() >= places.MOST_TRIGGERS:
        raise Refusal(f"A room has at most {places.MOST_TRIGGERS} triggers. Remove one first.")
    said = f"Trigger {create(who, place.id, source).number} is added to {place.name}."
    return " ".join([said, *_cautions(place, source)])


def create(who: Person | str, room: int, source: str, *, on: bool = True) -> Trigger:
    last = Trigger.objects.filter(room=room).aggregate(last=Max("number"))["last"] or 0
    row = Trigger(room=room, number=last + 1, source=source, is_on=on)
    row.author, row.author_name = (None, who) if isinstance(who, str) else (who.id, who.name)
    _save(who, row, "added")
    return row


@saving()
def edit(who: Person, place: RoomInfo, row: Trigger, typed: str, is_game_verb: VerbTest) -> str:
    check(place, source := sentence(typed, "That trigger"), is_game_verb)
    row.source, row.author, row.author_name = source, who.id, who.name
    return " ".join([_save(who, row, "edited"), *_cautions(place, source)])


@saving()
def switch(who: Person, row: Trigger, *, on: bool) -> str:
    row.is_on = on
    return _save(who, row, "switched on" if on else "switched off")


@saving()
def remove(who: Person | str, row: Trigger) -> str:
    row.is_removed = True
    return _save(who, row, "removed")


def _save(who: Person | str, row: Trigger, what: str) -> str:
    row.save()
    Delay.objects.filter(trigger=row).delete()
    scripts.live.changed()
    audit.record(who, "trigger", scripts.subject(row), f"{what}: {row.source}")
    return f"Trigger {row.number} is {what}."


def forget_room(room: int) -> None:
    Trigger.objects.filter(room=room).delete()
    Flag.objects.filter(room=room).delete()
    scripts.live.changed()


def listing(place: RoomInfo) -> list[Block]:
    now = clock.now()
    blocks: list[Block] = [title(f"Triggers in {place.name}, #{place.id}")]
    for row in of(place.id):
        blocks.append(
            Line(row.source, label=f"{row.number}, by {row.author_name}{'' if row.is_on else ', off'}")
        )
        blocks += (Line(each, "item") for each in _cautions(place, row.source))
    if flags := Flag.objects.filter(room=place.id).exclude(until__lte=now).order_by("name"):
        rows = [
            (each.name, str(each.value), when(each.until, now) if each.until else "never") for each in flags
        ]
        blocks.append(Grid(("Flag", "Value", "Ends"), rows))
    if delays := Delay.objects.filter(trigger__room=place.id).order_by("due"):
        blocks.append(Grid(("Waiting", "Runs"), [(each.effect, when(each.due, now)) for each in delays]))
    return [*blocks, Hint("trigger/add here = <text>", "Add one. See 'help triggers'.")]


def history(row: Trigger) -> list[Block]:
    return audit.listing(audit.search(action="trigger").filter(subject=scripts.subject(row)))


def _supposed(name: str, typed: str) -> Any:
    if name == "text":
        return typed
    try:
        return SLOTS["side" if name == "winner" else name]([Token(typed, 0)], None)[0]
    except Mismatch as miss:
        raise Refusal(f"The {name} must be {miss.wanted or listed(miss.words, 'or')}.") from None


def dry_run(who: Person, row: Trigger, script: Script, suppose: str = "") -> list[Block]:
    """Ask each condition with the builder as actor, and do nothing. `suppose` reads "kind heist, hour 3"."""
    occasion = TriggerEvent(script.event_name, who)
    for each in filter(None, map(fold, suppose.split(","))):
        word, _, value = each.replace(" is ", " ", 1).partition(" ")
        name = choose(word, _SUPPOSED, "thing to suppose")
        occasion = replace(occasion, **{name: _supposed(name, value)})
    answers: list[tuple[str, bool]] = []
    holds = script.holds(InRoom(row, occasion), answers)
    blocks: list[Block] = [title("Dry run"), Line(row.source, "code")]
    if answers:
        blocks.append(
            Grid(
                ("Condition", "Result"),
                [(source, "held" if held else "did not hold") for source, held in answers],
            )
        )
    if not holds:
        return [*blocks, notice("It would not fire.")]
    return [
        *blocks,
        notice("It would fire, and do this. Nothing has been done."),
        *(Line(each.source, "item") for each in script.effects),
    ]


def trace(who: Person, place: RoomInfo, on: bool | None) -> str:
    watching = scripts.tracers[place.id]
    if who.id not in watching if on is None else on:
        watching.add(who.id)
        return f"You will see each firing in {place.name}, until you type 'trigger/trace' again or the game restarts."
    watching.discard(who.id)
    return f"You no longer trace {place.name}."
