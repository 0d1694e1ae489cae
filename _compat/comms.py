"""0.1.0's calls about pages, the channel, mail, boards and requests."""

from commands import _parsing
from game.conflict import Person
from game.names import choose
from game.screen import Block, Line
from game.text import bare, identifier, words
from world.characters import lookup
from world.comms import (
    board_screens,
    boards,
    channels,
    chat_screens,
    mail,
    mail_screens,
    pages,
    request_screens,
    requests,
)
from world.models import Board, Post, SentLetter
from world.roleplay import scenes

_LETTER = "mail Bob = Friday/Are you free?"
_REQUEST = "request A new room = Could we have a pier?"


def _sent(letter: SentLetter) -> str:
    return f"Your letter is sent to {letter.addressed}."


class Chat:
    @staticmethod
    def page(who: Person, names: str, typed: str) -> None:
        recipients = lookup.find_all(names, who) if names else pages.last_partners(who)
        pages.send(who, recipients, words(typed, "page Bob = Hello."))

    @staticmethod
    def reply(who: Person, typed: str) -> None:
        pages.send(who, pages.last_senders(who), words(typed, "page Bob = Hello."))

    @staticmethod
    def broadcast(who: Person, typed: str) -> None:
        channels.speak(who, channels.main(), words(typed, "pub Hello, all."))

    @staticmethod
    def pages_of(who: Person, sender: Person | None = None) -> list[Line]:
        found = pages.from_account(who, sender) if sender else pages.kept(who)[:20][::-1]
        return list(map(chat_screens.page_line, found))

    @staticmethod
    def recall(who: Person) -> list[Block]:
        return chat_screens.channel_recall(who, channels.main())

    @staticmethod
    def is_listening(who: Person) -> bool:
        return channels.place_on(who, channels.main()).state == "on"

    @staticmethod
    def listen(who: Person, *, on: bool) -> None:
        channels.listen(who, channels.main(), on=on)


class Mail:
    @staticmethod
    def read(who: Person, typed: str) -> list[Block]:
        mail.mark_read(letter := _parsing.letter(who, typed))
        return mail_screens.letter(letter)

    @staticmethod
    def send(who: Person, recipients: list[Person], subject: str, typed: str) -> str:
        return _sent(mail.deliver(who, recipients, _parsing.subject(subject), words(typed, _LETTER)))

    @staticmethod
    def reply(who: Person, which: str, typed: str) -> str:
        return _sent(mail.answer(who, _parsing.letter(who, which), words(typed, _LETTER)))

    @staticmethod
    def delete(who: Person, typed: str) -> str:
        mail.discard(letter := _parsing.letter(who, typed))
        return mail_screens.letter_deleted(letter).text


class Boards:
    BOARDS = {
        "announcements": "News from staff.",
        "general": "Anything about the game.",
        "plots": "Scenes wanted, and stories under way.",
    }

    @staticmethod
    def listing(who: Person, typed: str) -> list[Block]:
        return board_screens.board(who, _parsing.board(who, typed))

    @staticmethod
    def find(board: str, typed: str) -> Post:
        numbered = {str(each.pk): each.name for each in Board.objects.all()}
        name = numbered.get(bare(board)) or choose(board, numbered.values(), "board")
        return boards.get(name, identifier(typed, "post"))

    @staticmethod
    def read(who: Person, post: Post | None) -> list[Block]:
        boards.mark_read(who, [post.pk] if post else [])
        return board_screens.post(post)

    @staticmethod
    def post(who: Person, typed: str, subject: str, body: str) -> None:
        text = words(body, "bb/post plots = Friday/A heist, at eight.")
        boards.add_post(who, _parsing.board(who, typed), _parsing.subject(subject), text)

    @staticmethod
    def remove(who: Person, post: Post) -> str:
        boards.remove_post(who, post)
        return f"Removed: {post.subject}"


class Requests:
    @staticmethod
    def file(who: Person, subject: str, typed: str, attachment: str = "", about: int | None = None) -> str:
        filed = requests.submit(who, _parsing.subject(subject), words(typed, _REQUEST), attachment, about)
        return request_screens.request_filed(filed).text

    @staticmethod
    def report(who: Person, subject: Person | None, typed: str) -> str:
        filed = requests.submit_report(who, scenes.current(who.id), subject, words(typed, _REQUEST))
        return request_screens.request_filed(filed).text

    @staticmethod
    def answer(who: Person, which: str, typed: str, *, close: bool = False) -> str:
        request = requests.get(who, identifier(which, "request"))
        text = words(typed or ("Closed." if close else ""), f"request/reply {request.pk} = <text>")
        return request_screens.request_answered(requests.add_reply(who, request, text, close=close)).text

    @staticmethod
    def read(who: Person, typed: str) -> list[Block]:
        requests.mark_read(who, request := requests.get(who, identifier(typed, "request")))
        return request_screens.request(who, request)
