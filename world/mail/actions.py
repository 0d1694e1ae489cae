"""Sending, answering and deleting letters."""

from django.db.models import Q

from game.conflict import Player
from game.refusal import Refusal, blaming
from game.screen import Screen, notice
from game.text import count, fold, identifier, prose
from world.characters import fields
from world.core.actions import (
    Action,
    Id,
)
from world.mail import mail
from world.models import SentLetter

_MOST_RANGES = 50


def _sent(copy: SentLetter) -> Screen:
    return [notice(f"Your letter is sent to {copy.addressed}, under the subject: {copy.subject}")]


def _addressees(who: Player, typed: str) -> list[Player]:
    with blaming("to"):
        return mail.addressees(who, typed)


class SendLetter(Action, frozen=True):
    to: str = ""
    subject: str = ""
    text: str = ""

    def run(self, who: Player) -> Screen:
        recipients = _addressees(who, self.to)
        return _sent(mail.deliver(who, recipients, fields.subject(self.subject), fields.text(self.text)))


class AnswerLetter(Action, frozen=True):
    number: Id
    text: str = ""
    to_all: bool = False

    def run(self, who: Player) -> Screen:
        letter = mail.get(who, self.number)
        return _sent(mail.answer(who, letter, fields.text(self.text), to_all=self.to_all))


class ForwardLetter(Action, frozen=True):
    number: Id
    to: str = ""
    text: str = ""

    def run(self, who: Player) -> Screen:
        letter = mail.get(who, self.number)
        return _sent(mail.forward(who, letter, _addressees(who, self.to), prose(self.text.strip())))


class DeleteLetter(Action, frozen=True):
    number: Id

    def run(self, who: Player) -> Screen:
        letter = mail.get(who, self.number)
        mail.discard(mail.mailbox(who).filter(pk=letter.pk))
        return [notice(f"Deleted: {letter.subject}")]


class DeleteLetters(Action, frozen=True):
    """Delete all that one character has sent, or those with some `numbers`, such as "3-9, 12" or "all"."""

    numbers: str = ""
    sender: str | None = None
    are_sent: bool = False

    def run(self, who: Player) -> Screen:
        if self.sender is not None:
            deleted = mail.discard(mail.from_sender(who, self.sender))
        elif self.are_sent:
            deleted = mail.discard(mail.sent_by(who).filter(_numbered("pk", self.numbers)))
        else:
            deleted = mail.discard(mail.mailbox(who).filter(_numbered("number", self.numbers)))
        return [notice(f"Deleted {count(deleted, 'letter')}.")]


def _numbered(field: str, typed: str) -> Q:
    """A filter for the letters in a list such as "3-9, 12", or for "all"."""
    if fold(typed) == "all":
        return Q()
    parts = "-".join(each.strip() for each in typed.split("-")).replace(",", " ").split()
    if not 0 < len(parts) <= _MOST_RANGES:
        raise Refusal(
            f"Give 1 to {_MOST_RANGES} numbers or ranges, as in 3-9, 12. For every letter, say all."
        )
    wanted = Q()
    for part in parts:
        first, dash, last = part.partition("-")
        ends = identifier(first, "letter"), identifier(last if dash else first, "letter")
        wanted |= Q(**{f"{field}__range": sorted(ends)})
    return wanted
