"""The fields that messages of every kind have, and their checks."""

from game.conflict import Person, Player
from game.refusal import Refusal, blaming
from game.text import TITLE_CAP, Prose, Sentence, prose, sentence
from world.characters import lookup
from world.core.actions import Field

TO = Field("to", "To, with commas between names")
SUBJECT = Field("subject", "Subject")
TEXT = Field("text", "Message", is_long=True)
REPLY = Field("text", "Your reply", is_long=True)


def text(typed: str) -> Prose:
    with blaming("text"):
        if not (checked := prose(typed.strip())):
            raise Refusal("Write something first.")
    return checked


def subject(typed: str) -> Sentence:
    with blaming("subject"):
        return sentence(typed, "The subject", TITLE_CAP)


def people(who: Person, typed: str) -> list[Player]:
    with blaming("to"):
        return lookup.find_readers(typed, who)
