"""Letters between characters."""

from django.db.models import F, QuerySet

from game.conflict import Person
from game.refusal import Refusal
from game.text import LINE_CAP, TITLE_CAP, Prose, Sentence, capped, listed
from world.characters import blocking, lookup
from world.comms.events import LetterDelivered
from world.core import clock, paging
from world.core.events import publish
from world.core.storage import unless_unable_to_save
from world.core.transactions import saving
from world.models import Letter, Profile, SentLetter

_MAILBOX = 200
_MOST_SENT = 200


def mailbox(who: Person) -> QuerySet[Letter]:
    """Someone's letters, newest first."""
    return Letter.objects.filter(recipient=who.id).order_by("-id")


def sent_by(who: Person) -> QuerySet[SentLetter]:
    return SentLetter.objects.filter(sender=who.id).order_by("-id")


def get(who: Person, number: int) -> Letter:
    if (letter := mailbox(who).filter(number=number).first()) is None:
        raise Refusal(f"You have no letter {number}. Type 'mail' to see yours.")
    return letter


def unread(who: Person) -> int:
    return mailbox(who).filter(is_read=False).count()


@unless_unable_to_save()
@saving()
def mark_read(letter: Letter) -> None:
    Letter.objects.filter(pk=letter.pk).update(is_read=True)


@saving()
def deliver(who: Person, recipients: list[Person], subject: Sentence, body: Prose) -> SentLetter:
    """Put a copy in each recipient's mailbox, or in none. Returns the sender's copy."""
    sent = SentLetter.objects.create(
        sender=who.id,
        addressed=listed(each.name for each in recipients),
        subject=subject or "No subject",
        body=body,
        sent=clock.wall(),
    )
    paging.keep_latest(sent_by(who), _MOST_SENT)
    for each in recipients:
        blocking.check_message(who, each)
        if mailbox(each).count() >= _MAILBOX:
            raise Refusal(f"{each.name}'s mailbox is full, so nothing was sent. Try a page instead.")
        Profile.objects.filter(pk=each.id).update(last_letter=F("last_letter") + 1)
        letter = Letter.objects.create(
            recipient=each.id,
            number=lookup.profile_of(each).last_letter,
            sender=who.id,
            sender_name=who.name,
            recipients=[other.id for other in recipients],
            addressed=sent.addressed,
            subject=sent.subject,
            body=body,
            sent=sent.sent,
        )
        publish(LetterDelivered(letter))
    return sent


def answer(who: Person, letter: Letter, body: Prose, *, to_all: bool = False) -> SentLetter:
    """Answer a letter's sender or, with `to_all`, also those of its other recipients who can be reached."""
    if (sender := Profile.objects.filter(pk=letter.sender).first()) is None:
        raise Refusal(f"{letter.sender_name} has left the game, so there is nobody to answer.")
    others = Profile.objects.filter(pk__in=letter.recipients if to_all else ()).exclude(
        pk__in=(who.id, sender.pk)
    )
    reached = others.exclude(account__in=blocking.accounts_across(who)).order_by("name")
    return deliver(who, [lookup.person(each) for each in (sender, *reached)], _marked("Re", letter), body)


def forward(who: Person, letter: Letter, recipients: list[Person], comment: Prose) -> SentLetter:
    quoted = f"{letter.sender_name} wrote to {letter.addressed}:\n{letter.body}"
    body = capped(
        f"{comment}\n\n{quoted}" if comment else quoted, LINE_CAP, "The letter, with what it forwards,"
    )
    return deliver(who, recipients, _marked("Fwd", letter), Prose(body))


def _marked(mark: str, letter: Letter) -> Sentence:
    return Sentence(f"{mark}: {letter.subject.removeprefix(f'{mark}: ')}"[:TITLE_CAP])


@saving()
def discard(letter: Letter) -> None:
    letter.delete()


def empty_mailbox(character: int) -> None:
    Letter.objects.filter(recipient=character).delete()
    SentLetter.objects.filter(sender=character).delete()
