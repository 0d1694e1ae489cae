"""Letters between characters."""

from game.conflict import Person
from game.refusal import Refusal
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import TITLE_CAP, listed, number, sentence
from world.characters import blocking, lookup
from world.core import clock
from world.core.transactions import saving
from world.models import Letter, Profile
from world.roleplay import speech
from world.stage import notify

_MAILBOX = 200


def _box(who: Person) -> list[Letter]:
    return list(Letter.objects.filter(recipient=who.id).order_by("id").defer("body"))


def _letter(who: Person, typed: str) -> Letter:
    if not (box := _box(who)):
        raise Refusal("You have no mail. Send some with 'mail <name> = <subject>/<text>'.")
    return box[number(typed, 1, len(box), "The letter's number") - 1]


def unread(who: Person) -> int:
    return Letter.objects.filter(recipient=who.id, is_read=False).count()


def listing(who: Person) -> list[Block]:
    rows = [
        (
            str(place),
            "" if each.is_read else "new",
            each.sender_name,
            clock.stamp(each.sent)[:10],
            each.subject,
        )
        for place, each in enumerate(_box(who), start=1)
    ]
    if not rows:
        return [notice("You have no mail."), Hint("mail <name> = <subject>/<text>", "Send some.")]
    return [
        title("Mail"),
        Grid(("Letter", "State", "From", "Date", "Subject"), rows),
        Hint("mail <number>", "Read one."),
    ]


@saving()
def read(who: Person, typed: str) -> list[Block]:
    letter = _letter(who, typed)
    Letter.objects.filter(pk=letter.pk).update(is_read=True)
    return [
        title(f"Mail: {letter.subject}"),
        Line(f"{letter.sender_name}, {clock.stamp(letter.sent)}", label="From"),
        Line(letter.addressed, label="To"),
        Line(letter.body, label="Message"),
        Hint(f"mail/reply {typed} = <text>", "Answer it."),
    ]


@saving()
def send(who: Person, recipients: list[Person], subject: str, typed: str) -> str:
    subject = sentence(subject, "The subject", TITLE_CAP) or "No subject"
    body, addressed = (
        speech.words(typed, "mail Bob = Friday/Are you free?"),
        listed(each.name for each in recipients),
    )
    for each in recipients:
        blocking.check_message(who, each)
        held = Letter.objects.filter(recipient=each.id).count()
        if held >= _MAILBOX:
            raise Refusal(f"{each.name}'s mailbox is full, so nothing was sent. Try a page instead.")
        Letter.objects.create(
            recipient=each.id,
            sender=who.id,
            sender_name=who.name,
            addressed=addressed,
            subject=subject,
            body=body,
            sent=clock.wall(),
        )
        notify.tell(
            [each.id], notice(f"You have new mail from {who.name}. Type 'mail {held + 1}' to read it.")
        )
    return f"Your letter is sent to {addressed}."


def reply(who: Person, which: str, typed: str) -> str:
    letter = _letter(who, which)
    if (sender := Profile.objects.filter(pk=letter.sender).first()) is None:
        raise Refusal(f"{letter.sender_name} has left the game, so there is nobody to answer.")
    return send(who, [lookup.person(sender)], f"Re: {letter.subject.removeprefix('Re: ')}"[:TITLE_CAP], typed)


@saving()
def delete(who: Person, typed: str) -> str:
    letter = _letter(who, typed)
    letter.delete()
    return f"Deleted: {letter.subject}. The letters after it have moved up one."
