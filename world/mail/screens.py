"""The mailbox, and single letters."""

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Hint, Line, notice, title
from world.characters import fields
from world.core import clock, paging
from world.core.actions import (
    Field,
    Id,
    Item,
    Layout,
    Listing,
    Offer,
    PageNumber,
    Part,
    View,
    next_page,
)
from world.mail import mail
from world.mail.actions import AnswerLetter, DeleteLetter, DeleteLetters, ForwardLetter, SendLetter

_PAGE = 40
_SEND = Hint("mail <name> = <subject>/<text>", "Send some.")


class Mailbox(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        letters, more = paging.one_page(mail.mailbox(who).defer("body"), self.page, "mail/list", _PAGE)
        items = []
        for each in letters:
            news, sent = "" if each.is_read else "new", clock.stamp(each.sent)
            cells = (str(each.number), news, each.sender_name, sent[:10], each.subject)
            items.append(
                Item(each.subject, f"From {each.sender_name}, {sent}", news, cells, ReadLetter(each.number))
            )
        parts: list[Part] = [notice("You have no mail."), _SEND]
        if items:
            parts = [
                title("Mail"),
                Listing(items, ("Letter", "State", "From", "Date", "Subject"), is_upended=True),
                Hint("mail <number>", "Read one."),
                *next_page(more, "Older", Mailbox(self.page + 1)),
            ]
        write = Offer(
            "Send", SendLetter(), [fields.TO, fields.SUBJECT, fields.TEXT], folded_as="Write a letter"
        )
        return Layout("Mail", [*parts, Offer("Sent letters", SentLetters()), write])


class ReadLetter(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        number = self.number
        mail.mark_read(letter := mail.get(who, number))
        sender = letter.sender_name
        reply = Hint(f"mail/reply {number} = <text>", f"Answer {sender}.")
        parts: list[Part] = [
            title(f"Mail: {letter.subject}"),
            Line(f"{sender}, {clock.stamp(letter.sent)}", label="From"),
            Line(letter.addressed, label="To"),
            Line(letter.body, label="Message"),
            Offer("Delete", DeleteLetter(number), confirm="Delete this letter for good?", tab="mail"),
            Offer(
                f"Delete all from {sender}",
                DeleteLetters(sender=sender),
                confirm=f"Delete every letter from {sender} for good?",
                tab="mail",
            ),
            Offer(f"Answer {sender}", AnswerLetter(number), [fields.REPLY], reply, tab="mail"),
        ]
        if len(letter.recipients) > 1:
            reply_all = Hint(f"mail/replyall {number} = <text>", "Answer everyone.")
            to_all = AnswerLetter(number, to_all=True)
            parts.append(
                Offer(
                    "Send to all", to_all, [fields.REPLY], reply_all, folded_as="Answer everyone", tab="mail"
                )
            )
        comment = Field("text", "A word of your own", is_long=True, is_optional=True)
        parts.append(
            Offer("Forward", ForwardLetter(number), [fields.TO, comment], folded_as="Forward it", tab="mail")
        )
        return Layout(letter.subject, parts, Offer("Mail", Mailbox()))


class SentLetters(View, frozen=True):
    page: PageNumber = 1

    def build(self, who: Player) -> Layout:
        letters, more = paging.one_page(mail.sent_by(who).defer("body"), self.page, "mail/sent =", _PAGE)
        items = []
        for each in letters:
            sent = clock.stamp(each.sent)
            cells = (str(each.pk), each.addressed, sent[:10], each.subject)
            items.append(
                Item(each.subject, f"To {each.addressed}, {sent}", "", cells, ReadSentLetter(each.pk))
            )
        parts: list[Part] = [notice("You have sent no mail."), _SEND]
        if items:
            delete_all = DeleteLetters("all", are_sent=True)
            parts = [
                title("Mail that you have sent"),
                Listing(items, ("Sent", "To", "Date", "Subject"), is_upended=True),
                Hint("mail/sent <number>", "Read one."),
                *next_page(more, "Older", SentLetters(self.page + 1)),
                Offer("Delete all", delete_all, confirm="Delete your copy of every sent letter?", tab="mail"),
            ]
        return Layout("Sent letters", parts, Offer("Mail", Mailbox()))


class ReadSentLetter(View, frozen=True):
    number: Id

    def build(self, who: Player) -> Layout:
        if (letter := mail.sent_by(who).filter(pk=self.number).first()) is None:
            raise Refusal("You have sent no letter with that number. Type 'mail/sent' to see them.")
        parts = [
            title(f"Sent: {letter.subject}"),
            Line(f"{letter.addressed}, {clock.stamp(letter.sent)}", label="To"),
            Line(letter.body, label="Message"),
        ]
        return Layout(letter.subject, parts, Offer("Sent letters", SentLetters()))
