"""The boxes that the forms of the message panes share, and the checks of what is typed in them."""

from collections.abc import Sequence

from game.conflict import Person
from game.refusal import Refusal, blaming
from game.screen import Block, faint
from game.text import TITLE_CAP, Prose, Sentence, prose, sentence
from server.web.client.views import Field
from world.characters import lookup

TO = Field("to", "To, with commas between names")
SUBJECT = Field("subject", "Subject")
TEXT = Field("text", "Message", is_long=True)
REPLY = Field("text", "Your reply", is_long=True)


def checked_text(typed: str) -> Prose:
    with blaming("text"):
        if not (text := prose(typed.strip())):
            raise Refusal("Write something first.")
    return text


def checked_subject(typed: str) -> Sentence:
    with blaming("subject"):
        return sentence(typed, "The subject", TITLE_CAP)


def checked_people(who: Person, typed: str) -> list[Person]:
    with blaming("to"):
        return lookup.find_all(typed, who)


def or_none(items: Sequence[object], text: str) -> list[Block]:
    return [] if items else [faint(text)]
