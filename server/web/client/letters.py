"""The web client's pane for mail."""

from game.text import prose
from server.web.client.boxes import (
    REPLY,
    SUBJECT,
    TEXT,
    TO,
    checked_people,
    checked_subject,
    checked_text,
    or_none,
)
from server.web.client.dispatch import Asker, Id, PageNumber, action, query
from server.web.client.views import Field, Form, Item, Link, Section, View, command, next_page, to_read
from world.core import clock, paging
from world.mail import mail
from world.mail import screens as mail_screens


@query
def mailbox(asker: Asker, page: PageNumber = 1) -> View:
    letters, more = paging.one_page(mail.mailbox(asker.who).defer("body"), page, "")
    items = [
        Item(
            each.subject,
            f"From {each.sender_name}, {clock.stamp(each.sent)}",
            "" if each.is_read else "new",
            Link("Read", "letter", {"number": each.number}),
        )
        for each in letters
    ]
    section = Section(
        blocks=or_none(items, "You have no mail."),
        items=items,
        links=[*next_page(more, "Older", "mailbox", page), Link("Sent letters", "sent_letters")],
        forms=[Form("send_letter", "Send", [TO, SUBJECT, TEXT], title="Write a letter")],
    )
    return View("Mail", [section])


@query
def letter(asker: Asker, number: Id) -> View:
    mail.mark_read(found := mail.get(asker.who, number))
    values = {"number": number}
    forms = [Form("answer_letter", f"Answer {found.sender_name}", [REPLY], values, tab="mail")]
    if len(found.recipients) > 1:
        forms.append(
            Form(
                "answer_letter",
                "Send to all",
                [REPLY],
                {**values, "to_all": True},
                "Answer everyone",
                "mail",
            )
        )
    comment = Field("text", "A word of your own", is_long=True, is_optional=True)
    forms.append(Form("forward_letter", "Forward", [TO, comment], values, "Forward it", "mail"))
    delete = command("Delete", f"mail/delete {number}", tab="mail", confirm="Delete this letter for good?")
    delete_all = command(
        f"Delete all from {found.sender_name}",
        f"mail/delete from {found.sender_name}",
        tab="mail",
        confirm=f"Delete every letter from {found.sender_name} for good?",
    )
    section = Section(blocks=to_read(mail_screens.letter(found)), buttons=[delete, delete_all], forms=forms)
    return View(found.subject, [section], Link("Mail", "mailbox"))


@query
def sent_letters(asker: Asker, page: PageNumber = 1) -> View:
    letters, more = paging.one_page(mail.sent_by(asker.who), page, "", 10)
    sections = [Section(each.subject, to_read(mail_screens.sent_letter(each))) for each in letters]
    delete_all = command(
        "Delete all", "mail/delete sent all", tab="mail", confirm="Delete your copy of every sent letter?"
    )
    sections.append(
        Section(
            blocks=or_none(letters, "You have sent none."),
            buttons=[delete_all] if letters else [],
            links=next_page(more, "Older", "sent_letters", page),
        )
    )
    return View("Sent letters", sections, Link("Mail", "mailbox"))


@action
def send_letter(asker: Asker, to: str, subject: str, text: str) -> str:
    return mail_screens.letter_sent(
        mail.deliver(asker.who, checked_people(asker.who, to), checked_subject(subject), checked_text(text))
    ).text


@action
def answer_letter(asker: Asker, number: Id, text: str, to_all: bool = False) -> str:
    return mail_screens.letter_sent(
        mail.answer(asker.who, mail.get(asker.who, number), checked_text(text), to_all=to_all)
    ).text


@action
def forward_letter(asker: Asker, number: Id, to: str, text: str = "") -> str:
    who = asker.who
    return mail_screens.letter_sent(
        mail.forward(who, mail.get(who, number), checked_people(who, to), prose(text))
    ).text
