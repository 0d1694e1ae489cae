"""Speaking and posing in a room."""

from typing import Any, Literal

from game import house
from game.conflict import Person
from game.refusal import Refusal
from game.screen import Line, notice
from game.text import prose
from game.triggers.situation import TriggerEvent
from world.characters import blocking, seats, sheets
from world.core import clock, events
from world.core.settings import rates
from world.core.transactions import unsynced_transaction
from world.models import Utterance
from world.roleplay import logs
from world.stage import notify, rooms, sessions

type Kind = Literal["say", "pose", "emit", "narrate", "ooc"]


def spoken(name: str, typed: str, verb: str = "says") -> str:
    """A line in the MUSH way: a leading colon makes it a pose, and a semicolon one without the space."""
    if typed[:1] in (":", ";") and typed[1:2].strip(":;()-"):
        return posed(name, typed[1:], space=typed[0] == ":")
    return f'{name} {verb}, "{typed}"'


def posed(name: str, typed: str, *, space: bool = True) -> str:
    joined = not space or typed.startswith(("'s ", "’s ", ", "))
    return f"{name}{'' if joined else ' '}{typed}"


def words(typed: str, usage: str) -> str:
    if not (text := prose(typed)):
        raise Refusal(f"Add your words, as in: {usage}")
    return text


def display_name(who: Person) -> str:
    return sheets.display_names(rooms.room_of(who.id).ruleset, [who])[who.id]


def say(who: Person, typed: str) -> None:
    utter(who, "say", f'{display_name(who)} says, "{words(typed, "say Hello.")}"')


def pose(who: Person, typed: str, *, space: bool = True) -> None:
    utter(who, "pose", posed(display_name(who), words(typed, "pose waves."), space=space))


def emit(who: Person, typed: str) -> None:
    utter(who, "emit", words(typed, "emit Rain hammers the roof."))


def aside(who: Person, typed: str) -> None:
    """Out of character. It is never logged or challenged; only a report can quote it."""
    utter(who, "ooc", spoken(who.name, words(typed, "ooc Back in five.")))


def lines(utterance: Utterance, *, numbered: bool = False) -> list[Line]:
    """How an utterance reads. A player's starts with their name or a label, so none can pass for the game's."""
    kind, author, text = utterance.kind, utterance.author_name, utterance.text
    if kind == "room":
        return [room_line(text)]
    if utterance.author is None:
        return list(map(notice, text.split("\n")))
    if kind == "ooc":
        return [Line(text, "aside", "OOC")]
    # ";abel grins" from Ann must not read as Annabel's pose.
    runs_on = text.partition(author)[2][:1].isalnum()
    labels = [
        f"{author} narrates" if kind == "narrate" else f"by {author}" if kind == "emit" or runs_on else ""
    ]
    if kind == "narrate" or (numbered and utterance.claim):
        labels.append(f"#{utterance.pk}")
    return [Line(text, "prose", ", ".join(filter(None, labels)))]


@unsynced_transaction()
def utter(who: Person, kind: Kind, text: str, **more: Any) -> Utterance:
    """Keep a line and show it to the room. Where narration can be challenged, all but speech is a claim."""
    here = rooms.room_of(who.id)
    audience = sessions.present_ids(here.id)
    if kind != "ooc" and (log := logs.running_in(here.id)):
        more["log_id"] = log
        logs.include(log, [who])
    if kind not in ("say", "ooc") and here.ruleset and here.ruleset.standing_claim():
        window = rates()[house.OBJECTION]
        closes = None if seats.of(who.id) else clock.uptime() + window
        more |= {"claim": "open", "closes": closes, "left": window}
        more["shielded"] = blocking.has_any(who) and any(
            blocking.made_by(who, each.person) for each in sessions.present(here.id)
        )
    utterance = Utterance.objects.create(
        room=here.id,
        room_name=here.name,
        kind=kind,
        author=who.id,
        author_name=who.name,
        account=who.account,
        text=text,
        said=clock.wall(),
        witnesses=audience,
        **more,
    )
    notify.tell(audience, *lines(utterance))
    if kind in ("say", "pose"):
        events.happen(
            here.id, TriggerEvent("say", who, text=text.partition(who.name)[2].removeprefix(" says, "))
        )
    return utterance


def room_line(text: str) -> Line:
    """A trigger's words are labelled, so that they pass neither for a player's nor for the game's."""
    return Line(text, "prose", "Room")


@unsynced_transaction()
def ambience(room: int, room_name: str, text: str) -> None:
    if audience := sessions.present_ids(room):
        Utterance.objects.create(
            room=room,
            room_name=room_name,
            kind="room",
            text=text,
            said=clock.wall(),
            witnesses=audience,
            log_id=logs.running_in(room),
        )
        notify.tell(audience, room_line(text))
