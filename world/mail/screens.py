"""Mail, as screens."""

from game.conflict import Person
from game.screen import Block, Grid, Hint, Line, notice, title
from game.text import count
from world.core import clock, paging
from world.mail import mail
from world.models import Letter, SentLetter

_PAGE = 40
_SEND = Hint("mail <name> = <subject>/<text>", "Send some.")


def mailbox(who: Person, number: int = 1) -> list[Block]:
    letters, more = paging.one_page(mail.mailbox(who).defer("body"), number, "mail/list", _PAGE)
    rows = [
        (
            str(each.number),
            "" if each.is_read else "new",
            each.sender_name,
            clock.stamp(each.sent)[:10],
            each.subject,
        )
        for each in reversed(letters)
    ]
    if not rows:
        return [notice("You have no mail."), _SEND]
    grid = Grid(("Letter", "State", "From", "Date", "Subject"), rows)
    return [title("Mail"), grid, Hint("mail <number>", "Read one."), *more]


def letter(shown: Letter) -> list[Block]:
    is_shared = len(shown.recipients) > 1
    return [
        title(f"Mail: {shown.subject}"),
        Line(f"{shown.sender_name}, {clock.stamp(shown.sent)}", label="From"),
        Line(shown.addressed, label="To"),
        Line(shown.body, label="Message"),
        Hint(f"mail/reply {shown.number} = <text>", f"Answer {shown.sender_name}."),
        *([Hint(f"mail/replyall {shown.number} = <text>", "Answer everyone.")] if is_shared else []),
    ]


def sent_letters(who: Person, number: int) -> list[Block]:
    letters, more = paging.one_page(mail.sent_by(who).defer("body"), number, "mail/sent =", _PAGE)
    rows = [
        (str(each.pk), each.addressed, clock.stamp(each.sent)[:10], each.subject)
        for each in reversed(letters)
    ]
    if not rows:
        return [notice("You have sent no mail."), _SEND]
    grid = Grid(("Sent", "To", "Date", "Subject"), rows)
    return [title("Mail that you have sent"), grid, Hint("mail/sent <number>", "Read one."), *more]


def sent_letter(shown: SentLetter) -> list[Block]:
    return [
        title(f"Sent: {shown.subject}"),
        Line(f"{shown.addressed}, {clock.stamp(shown.sent)}", label="To"),
        Line(shown.body, label="Message"),
    ]


def letter_sent(sent: SentLetter) -> Line:
    return notice(f"Your letter is sent to {sent.addressed}, under the subject: {sent.subject}")


def letters_deleted(amount: int) -> Line:
    return notice(f"Deleted {count(amount, 'letter')}.")


def letter_deleted(deleted: Letter) -> Line:
    return notice(f"Deleted: {deleted.subject}")
