"""A character's private notes."""

from django.db.models import Q

from game.conflict import Person, Player
from game.names import pick
from game.refusal import Refusal
from game.text import PROSE_CAP, Prose, Sentence, capped, fold
from world.characters.texts import TextKind
from world.core.transactions import transaction
from world.models import Note

_MOST = 100


def of(who: Person) -> list[Note]:
    return sorted(TEXT.readable(who), key=lambda each: fold(each.title))


def find(who: Person, typed: str) -> Note:
    return pick(typed, of(who), lambda each: each.title, "note of yours")


@transaction()
def add(who: Player, title: Sentence, text: Prose) -> Note:
    """Start a note, or add a line to the one of that title."""
    TEXT.admit(who, title, text)
    notes = of(who)
    if note := next((each for each in notes if fold(each.title) == fold(title)), None):
        note.text = capped(f"{note.text}\n{text}", PROSE_CAP, "The note, with that added,")
    elif len(notes) >= _MOST:
        raise Refusal(f"You have {_MOST} notes, which is the most. Delete one with 'notes/delete <title>'.")
    else:
        note = Note(profile_id=who.id, title=title, text=text)
    note.save()
    return note


@transaction()
def delete(note: Note) -> None:
    note.delete()


TEXT = TextKind(
    "note",
    Note,
    ("title", "text"),
    owner=lambda owner: Q(profile__in=owner.characters),
    readers=lambda who: Q(profile=who.id),
    muted="allowed",
    purge="keep",
)
