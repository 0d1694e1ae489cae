"""0.1.0's calls about pages, the channel, mail, boards and requests."""

from commands import _parsing
from game.conflict import Person
from game.screen import Block
from game.text import identifier, words
from world.characters import lookup
from world.comms import boards, channel, mail, pages, requests, screens
from world.models import Post
from world.roleplay import scenes

_LETTER = "mail Bob = Friday/Are you free?"
_REQUEST = "request A new room = Could we have a pier?"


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
        channel.speak(who, words(typed, "pub Hello, all."))


class Mail:
    @staticmethod
    def read(who: Person, typed: str) -> list[Block]:
        letter, number = _parsing.letter(who, typed)
        mail.mark_read(letter)
        return screens.letter(letter, number)

    @staticmethod
    def send(who: Person, recipients: list[Person], subject: str, typed: str) -> str:
        return screens.letter_sent(
            mail.deliver(who, recipients, _parsing.subject(subject), words(typed, _LETTER))
        ).text

    @staticmethod
    def reply(who: Person, which: str, typed: str) -> str:
        return screens.letter_sent(
            mail.answer(who, _parsing.letter(who, which)[0], words(typed, _LETTER))
        ).text

    @staticmethod
    def delete(who: Person, typed: str) -> str:
        mail.discard(letter := _parsing.letter(who, typed)[0])
        return screens.letter_deleted(letter).text


class Boards:
    @staticmethod
    def listing(who: Person, typed: str) -> list[Block]:
        return screens.board(who, _parsing.board(typed))

    @staticmethod
    def find(board: str, typed: str) -> Post:
        return boards.get(_parsing.board(board), identifier(typed, "post"))

    @staticmethod
    def read(who: Person, post: Post | None) -> list[Block]:
        boards.mark_read(who, [post.pk] if post else [])
        return screens.post(post)

    @staticmethod
    def post(who: Person, typed: str, subject: str, body: str) -> None:
        text = words(body, "bb/post plots = Friday/A heist, at eight.")
        boards.add_post(who, _parsing.board(typed), _parsing.subject(subject), text)

    @staticmethod
    def remove(who: Person, post: Post) -> str:
        boards.remove_post(who, post)
        return f"Removed: {post.subject}"


class Requests:
    @staticmethod
    def file(who: Person, subject: str, typed: str, attachment: str = "", about: int | None = None) -> str:
        filed = requests.submit(who, _parsing.subject(subject), words(typed, _REQUEST), attachment, about)
        return screens.request_filed(filed).text

    @staticmethod
    def report(who: Person, subject: Person | None, typed: str) -> str:
        filed = requests.submit_report(who, scenes.current(who.id), subject, words(typed, _REQUEST))
        return screens.request_filed(filed).text

    @staticmethod
    def answer(who: Person, which: str, typed: str, *, close: bool = False) -> str:
        request = requests.get(who, identifier(which, "request"))
        text = words(typed or ("Closed." if close else ""), f"request/reply {request.pk} = <text>")
        return screens.request_answered(requests.add_reply(who, request, text, close=close)).text

    @staticmethod
    def read(who: Person, typed: str) -> list[Block]:
        requests.mark_read(who, request := requests.get(who, identifier(typed, "request")))
        return screens.request(who, request)
