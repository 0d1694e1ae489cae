"""Letters."""

from django.db.models import Q

from commands import parsing
from commands.base import Command
from game.refusal import Refusal
from game.text import bare, fold, identifier, prose, words
from world.characters import lookup
from world.mail import mail, screens

_EXAMPLE = "mail Bob = Friday/Are you free?"
_MOST_RANGES = 50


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


class CmdMail(Command):
    r"""Read and send letters. Each keeps its number.

    Usage:
      mail    List yours.
      mail <number>    Read one.
      mail/next    Read the first that is unread.
      mail <name>, ... = <subject>/<text>    Send one. The first slash ends the subject, and \/ is a plain slash.
      mail/reply <number> = <text>    Answer its sender.
      mail/replyall <number> = <text>    Answer everyone on it.
      mail/forward <number> = <name>, ...[/<text>]    Pass it on, with a word of your own.
      mail/sent [number]    List what you have sent, or read one.
      mail/delete <numbers>    Throw some away for good: 3, or 3-9, 12, or all.
      mail/delete from <name>    Throw away all that one character sent you.
      mail/delete sent <numbers>    Throw away your copies of some that you sent.

    Example:
      mail Bob = Friday/Are you free at eight?
    """

    key = "mail"
    help_category = "post"
    favoured = ("send", "reply", "delete", "next")

    def run(self) -> None:
        if self.has_equals:
            self.on_send()
        elif self.text and not bare(self.text).isdigit():
            raise self.usage()
        elif self.text:
            self.on_read()
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*screens.mailbox(self.who, parsing.page_number(self.text)))

    def on_read(self) -> None:
        mail.mark_read(letter := parsing.letter(self.who, self.text))
        self.show(*screens.letter(letter))

    def on_next(self) -> None:
        if (letter := mail.mailbox(self.who).filter(is_read=False).last()) is None:
            self.reply("You have read all your mail.")
            return
        mail.mark_read(letter)
        self.show(*screens.letter(letter))

    on_new = on_next

    def on_send(self) -> None:
        """Also TinyMUX's `@mail/quick <names>/<subject>=<text>`."""
        address, typed = self.both()
        names, slash, subject = address.partition("/")
        subject, body = (subject, typed) if slash else parsing.subject_and_body(typed)
        recipients = lookup.find_all(names, self.who)
        sent = mail.deliver(self.who, recipients, parsing.subject(subject), words(body, _EXAMPLE))
        self.show(screens.letter_sent(sent))

    on_quick = on_send

    def on_reply(self) -> None:
        self._answer(to_all=False)

    def on_replyall(self) -> None:
        self._answer(to_all=True)

    def _answer(self, *, to_all: bool) -> None:
        number, body = self.both()
        letter = parsing.letter(self.who, number)
        self.show(screens.letter_sent(mail.answer(self.who, letter, words(body, _EXAMPLE), to_all=to_all)))

    def on_forward(self) -> None:
        number, typed = self.both()
        names, comment = parsing.at_slash(typed)
        letter, recipients = (
            parsing.letter(self.who, number),
            lookup.find_all(names, self.who),
        )
        self.show(
            screens.letter_sent(mail.forward(self.who, letter, recipients, prose((comment or "").strip())))
        )

    on_fwd = on_forward

    def on_sent(self) -> None:
        if not self.left:
            self.show(*screens.sent_letters(self.who, parsing.page_number(self.right)))
        elif sent := mail.sent_by(self.who).filter(pk=identifier(self.left, "letter")).first():
            self.show(*screens.sent_letter(sent))
        else:
            raise Refusal("You have sent no letter with that number. Type 'mail/sent' to see them.")

    on_review = on_sent

    def on_delete(self) -> None:
        word, _, rest = self.needed().partition(" ")
        if bare(word) == "from":
            deleted = mail.discard(mail.from_sender(self.who, rest))
        elif bare(word) == "sent":
            deleted = mail.discard(mail.sent_by(self.who).filter(_numbered("pk", rest)))
        elif self.text.removeprefix("#").isdigit():
            letter = parsing.letter(self.who, self.text)
            mail.discard(mail.mailbox(self.who).filter(pk=letter.pk))
            self.show(screens.letter_deleted(letter))
            return
        else:
            deleted = mail.discard(mail.mailbox(self.who).filter(_numbered("number", self.text)))
        self.show(screens.letters_deleted(deleted))

    def on_clear(self) -> None:
        """On a MUSH this only marks a letter, so it is not taken for a deletion."""
        raise Refusal("Letters are not marked and purged. 'mail/delete <number>' throws one away for good.")

    on_purge = on_unclear = on_clear
