"""The kinds of line that a scene has. Whatever treats one kind differently from another reads it from here."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class LineKind:
    """With the defaults, it is something that a character says or does in the story."""

    name: str
    """Up to ten letters. It is stored with each line."""
    wording: str = "{words}"
    """How it reads. `{name}` is the character's, and `{words}` is what they typed."""
    label: str = ""
    """What the web client's button for writing one says. With none, there is no button."""
    example: str = ""
    """What that client's empty box then says."""
    is_claim: bool = False
    """Its witnesses can challenge it."""
    becomes_fact: bool = False
    """Unchallenged, it is written into the ledger."""
    has_voices: bool = False
    """It can be spoken for an NPC."""
    aside_label: str = ""
    """Given for talk that is out of character, which is never logged."""
    is_in_story: bool = True
    is_in_recap: bool = True
    is_shown_live: bool = True
    is_news: bool = True
    """It counts as unread."""
    is_for_witnesses_only: bool = False
    """Not even a later member of the scene reads it."""

    @property
    def ending(self) -> str:
        """What follows the player's own words."""
        return self.wording.partition("{words}")[2]


SAY = LineKind("say", '{name} says, "{words}"', "Say", "What you say aloud", has_voices=True)
POSE = LineKind(
    "pose", "{name} {words}", "Pose", "What you do. Your name goes in front", is_claim=True, has_voices=True
)
EMIT = LineKind("emit", label="Describe", example="What is going on around you", is_claim=True)
NARRATE = LineKind(
    "narrate",
    label="Narrate",
    example="What happens. It becomes a fact unless someone objects",
    is_claim=True,
    becomes_fact=True,
)
OOC = LineKind(
    "ooc",
    label="Aside",
    example="A word out of character",
    aside_label="OOC",
    is_in_story=False,
    is_in_recap=False,
)
WHISPER = LineKind(
    "whisper", aside_label="Whisper", is_in_story=False, is_in_recap=False, is_for_witnesses_only=True
)
ROLL = LineKind("roll")
ROOM = LineKind("room", is_in_story=False)
"""A trigger's words."""
CONFLICT = LineKind("conflict", is_in_story=False)
"""What a move did."""
SUMMARY = LineKind("summary", is_in_recap=False, is_shown_live=False, is_news=False)
"""A whole conflict, folded for the story."""
NOTE = LineKind("note", is_in_story=False, is_news=False)
"""Something that the game says, such as who has joined."""
NEWS = LineKind("news", is_in_story=False)
"""A note that counts as unread, such as that a fact is written."""
FIX = LineKind("fix", is_in_story=False, is_in_recap=False, is_for_witnesses_only=True)
"""Tells those who have read a line of a correction to it."""

KINDS = {
    each.name: each
    for each in (SAY, POSE, EMIT, NARRATE, OOC, WHISPER, ROLL, ROOM, CONFLICT, SUMMARY, NOTE, NEWS, FIX)
}


def add(name: str, wording: str, label: str = "", example: str = "", *, is_claim: bool = False) -> LineKind:
    """Add a way for characters to speak or act, for `speech.write`."""
    if not (
        name.isalpha() and len(name) <= 10 and wording.startswith("{name}") and wording.count("{words}") == 1
    ):
        raise ValueError(
            "A line kind's name is up to ten letters, and its wording starts with {name} and has {words}"
        )
    kind = LineKind(name, wording, label, example, is_claim=is_claim)
    if KINDS.setdefault(name, kind) != kind:
        raise ValueError(f"There is a kind of line called '{name}' already")
    return kind


def named(name: str) -> LineKind:
    """A line's kind. That of a plugin which has been removed has the defaults, so its lines stay in their stories."""
    return KINDS.get(name) or LineKind(name)


def where(test: Callable[[LineKind], object]) -> list[str]:
    """The names of the kinds that pass a test, for a query."""
    return [name for name, kind in KINDS.items() if test(kind)]
