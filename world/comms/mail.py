"""Letters between characters."""

from game.conflict import Person
from game.refusal import Refusal
from game.text import TITLE_CAP, Prose, Sentence, listed
from world.characters import blocking, lookup
from world.comms.events import LetterDelivered
from world.core import clock
from world.core.events import publish
from world.core.transactions import saving
from world.models import Letter, Profile

_MAILBOX = 200


def mailbox(who: Person) -> list[Letter]:
    """Someone's letters, oldest first."""
    return list(Letter.objects.filter(recipient=who.id).order_by("id").defer("body"))


def unread(who: Person) -> int:
    return Letter.objects.filter(recipient=who.id, is_read=False).count()


@saving()
def mark_read(letter: Letter) -> None:
    Letter.objects.filter(pk=letter.pk).update(is_read=True)


@saving()
def deliver(who: Person, recipients: list[Person], subject: Sentence, body: Prose) -> Letter:
    """Put a copy in each recipient's mailbox, or in none. Returns the last copy."""
    for each in recipients:
        blocking.check_message(who, each)
        held = Letter.objects.filter(recipient=each.id).count()
        if held >= _MAILBOX:
            raise Refusal(f"{each.name}'s mailbox is full, so nothing was sent. Try a page instead.")
        letter = Letter.objects.create(
            recipient=each.id,
            sender=who.id,
            sender_name=who.name,
            addressed=listed(each.name for each in recipients),
            subject=subject or "No subject",
            body=body,
            sent=clock.wall(),
        )
        publish(LetterDelivered(letter, held + 1))
    return letter


def answer(who: Person, letter: Letter, body: Prose) -> Letter:
    if (sender := Profile.objects.filter(pk=letter.sender).first()) is None:
        raise Refusal(f"{letter.sender_name} has left the game, so there is nobody to answer.")
    subject = Sentence(f"Re: {letter.subject.removeprefix('Re: ')}"[:TITLE_CAP])
    return deliver(who, [lookup.person(sender)], subject, body)


@saving()
def discard(letter: Letter) -> None:
    letter.delete()


def empty_mailbox(character: int) -> None:
    Letter.objects.filter(recipient=character).delete()
