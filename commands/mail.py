"""Letters."""

from commands import parsing
from commands.base import Command
from game.refusal import Refusal
from game.text import bare, identifier
from world.mail import actions, mail, screens


class CmdMail(Command):
    r"""Read and send letters. Each keeps its number.

    Usage:
      mail    List yours.
      mail <number>    Read one.
      mail/next    Read the first that is unread.
      mail <name>, ... = <subject>/<text>    Send one. The first slash ends the subject, and \/ is a plain slash.
      mail <group> = <subject>/<text>    Send one to all its members.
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
        self.do(screens.Mailbox(parsing.page_number(self.text)))

    def on_read(self) -> None:
        self.do(screens.ReadLetter(identifier(self.text, "letter")))

    def on_next(self) -> None:
        if letter := mail.mailbox(self.who).filter(is_read=False).last():
            self.do(screens.ReadLetter(letter.number))
        else:
            self.reply("You have read all your mail.")

    on_new = on_next

    def on_send(self) -> None:
        """Also TinyMUX's `@mail/quick <names>/<subject>=<text>`."""
        names, subject, body = parsing.address_subject_and_body(*self.both())
        self.do(actions.SendLetter(names, subject, body))

    on_quick = on_send

    def on_reply(self) -> None:
        number, body = self.both()
        self.do(actions.AnswerLetter(identifier(number, "letter"), body))

    def on_replyall(self) -> None:
        number, body = self.both()
        self.do(actions.AnswerLetter(identifier(number, "letter"), body, to_all=True))

    def on_forward(self) -> None:
        number, typed = self.both()
        names, comment = parsing.at_slash(typed)
        self.do(actions.ForwardLetter(identifier(number, "letter"), names, comment or ""))

    on_fwd = on_forward

    def on_sent(self) -> None:
        if self.left:
            self.do(screens.ReadSentLetter(identifier(self.left, "letter")))
        else:
            self.do(screens.SentLetters(parsing.page_number(self.right)))

    on_review = on_sent

    def on_delete(self) -> None:
        word, _, rest = self.needed().partition(" ")
        if bare(word) == "from":
            self.do(actions.DeleteLetters(sender=rest))
        elif bare(word) == "sent":
            self.do(actions.DeleteLetters(rest, are_sent=True))
        elif self.text.removeprefix("#").isdigit():
            self.do(actions.DeleteLetter(identifier(self.text, "letter")))
        else:
            self.do(actions.DeleteLetters(self.text))

    def on_clear(self) -> None:
        """On a MUSH this only marks a letter, so it is not taken for a deletion."""
        raise Refusal("Letters are not marked and purged. 'mail/delete <number>' throws one away for good.")

    on_purge = on_unclear = on_clear
