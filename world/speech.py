"""Speaking and posing in a room."""

from typing import Any, Literal

from game import house
from game.conflict import Person
from game.refusal import Refusal
from game.screen import Line
from game.text import prose
from world import blocks, clock, seats, sheets, telling
from world.models import Utterance
from world.settings import rates
from world.stage import rooms, sessions
from world.storage import saving

type Kind = Literal["say", "pose", "emit", "narrate"]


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
        raise Refusal(f"Add your words, as in '{usage}'.")
    return text


def display_name(who: Person) -> str:
    return sheets.display_names(rooms.place_of(who.id).ruleset, [who])[who.id]


def say(who: Person, typed: str) -> None:
    utter(who, "say", f'{display_name(who)} says, "{words(typed, "say Hello.")}"')


def pose(who: Person, typed: str, *, space: bool = True) -> None:
    utter(who, "pose", posed(display_name(who), words(typed, "pose waves."), space=space))


def emit(who: Person, typed: str) -> None:
    utter(who, "emit", words(typed, "emit Rain hammers the roof."))


def aside(who: Person, typed: str) -> None:
    """Out of character. It is not kept, logged or open to challenge."""
    line = Line(spoken(who.name, words(typed, "ooc Back in five.")), "aside", "OOC")
    telling.tell(sessions.present_ids(rooms.place_of(who.id).id), line)


def line(utterance: Utterance) -> Line:
    """How an utterance reads. Each starts with its author's name, so none can pass for the game's voice."""
    if utterance.kind == "narrate":
        return Line(utterance.text, "prose", f"{utterance.author_name} narrates, #{utterance.pk}")
    if utterance.author is None:
        return Line(utterance.text, "notice")
    # ";abel grins" from Ann must not read as Annabel's pose.
    runs_on = utterance.text.partition(utterance.author_name)[2][:1].isalnum()
    return Line(
        utterance.text, "prose", f"by {utterance.author_name}" if utterance.kind == "emit" or runs_on else ""
    )


@saving()
def utter(who: Person, kind: Kind, text: str, **more: Any) -> Utterance:
    """Keep a line and show it to the room. Where narration can be challenged, all but speech is a claim."""
    here = rooms.place_of(who.id)
    audience = sessions.present_ids(here.id)
    if kind != "say" and here.ruleset and here.ruleset.standing_claim():
        window = rates()[house.OBJECTION]
        closes = None if seats.of(who.id) else clock.real() + window
        more |= {"claim": "open", "closes": closes, "left": window}
    if kind == "narrate":
        more["shielded"] = any(blocks.made_by(who, each.person) for each in sessions.present(here.id))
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
    telling.tell(audience, line(utterance))
    return utterance
