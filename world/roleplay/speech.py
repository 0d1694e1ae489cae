"""Speaking and posing in a scene."""

from typing import Literal

from game import house
from game.conflict import Person
from game.text import Prose
from world.characters import blocking, seats, sheets
from world.core import clock
from world.core.events import publish
from world.core.settings import rates
from world.core.transactions import unsynced_transaction
from world.models import Utterance
from world.roleplay import logs
from world.roleplay.events import LineAdded
from world.roleplay.scenes import Scene

type Kind = Literal["say", "pose", "emit", "narrate", "ooc"]


def spoken(name: str, typed: str, verb: str = "says") -> str:
    """Word a line in the MUSH way: a leading colon makes it a pose, and a semicolon one without the space."""
    if typed[:1] in (":", ";") and typed[1:2].strip(":;()-"):
        return posed(name, typed[1:], space=typed[0] == ":")
    return f'{name} {verb}, "{typed}"'


def posed(name: str, typed: str, *, space: bool = True) -> str:
    joined = not space or typed.startswith(("'s ", "’s ", ", "))
    return f"{name}{'' if joined else ' '}{typed}"


def name_in(scene: Scene, who: Person) -> str:
    """A character's name as a scene's ruleset shows it."""
    return sheets.display_names(scene.ruleset, [who])[who.id]


def say(who: Person, scene: Scene, words: Prose) -> Utterance:
    return add_line(who, scene, "say", f'{name_in(scene, who)} says, "{words}"', words)


def pose(who: Person, scene: Scene, words: Prose, *, space: bool = True) -> Utterance:
    return add_line(who, scene, "pose", posed(name_in(scene, who), words, space=space), words)


def emit(who: Person, scene: Scene, words: Prose) -> Utterance:
    return add_line(who, scene, "emit", words, words)


def aside(who: Person, scene: Scene, words: Prose) -> Utterance:
    """Speak out of character. It is never logged or challenged; only a report can quote it."""
    return add_line(who, scene, "ooc", spoken(who.name, words), words)


@unsynced_transaction()
def add_line(who: Person, scene: Scene, kind: Kind, text: str, words: str, **fields: object) -> Utterance:
    """Store a player's line. Where narration can be challenged, all but speech is also a claim."""
    line = Utterance(kind=kind, author=who.id, author_name=who.name, account=who.account, text=text, **fields)
    if kind != "ooc" and (log := scene.log):
        line.log_id = log
        logs.include(log, [who])
    if kind not in ("say", "ooc") and scene.allows_claims:
        line.claim, line.left = "open", rates()[house.OBJECTION]
        line.closes = None if seats.of(who.id) else clock.uptime() + line.left
        line.shielded = blocking.has_any(who) and any(blocking.made_by(who, each) for each in scene.people())
    store(scene, line)
    publish(LineAdded(scene, line, who, words))
    return line


@unsynced_transaction()
def add_room_line(scene: Scene, text: str) -> None:
    """Store a trigger's line, if anyone is there to read it."""
    if scene.audience():
        line = store(scene, Utterance(kind="room", text=text, log_id=scene.log))
        publish(LineAdded(scene, line, None, text))


def store(scene: Scene, line: Utterance) -> Utterance:
    """Save a new line, with its place, its time and its witnesses."""
    line.room, line.room_name, line.said, line.witnesses = (
        scene.room,
        scene.room_name,
        clock.wall(),
        scene.audience(),
    )
    line.save(force_insert=True)
    return line
