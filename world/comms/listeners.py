"""Bringing each message, or word of it, to those it is for."""

from game.screen import notice
from world.characters import blocking
from world.characters.events import Deleting
from world.comms import events, mail, requests, screens
from world.core.app import App
from world.models import Request
from world.stage import notify, sessions


def register(app: App) -> None:
    app.listener(events.LetterDelivered, _tell_of_letter)
    app.listener(events.PostMade, _tell_of_post)
    app.listener(events.RequestFiled, _tell_of_request)
    app.listener(events.RequestAnswered, _tell_of_answer)
    app.listener(Deleting, lambda event: mail.empty_mailbox(event.character), in_transaction=True)


def _tell_of_letter(event: events.LetterDelivered) -> None:
    said = f"You have new mail from {event.letter.sender_name}. Type 'mail {event.number}' to read it."
    notify.tell([event.letter.recipient], notice(said))


def _tell_of_post(event: events.PostMade) -> None:
    who, post = event.who, event.post
    readers = (each.person.id for each in sessions.online() if not blocking.between(who, each.person))
    notify.tell(
        readers,
        notice(f"{who.name} has posted on {post.board}. Type 'bb {post.board}/{post.pk}' to read it."),
    )


def _staff_for(request: Request) -> list[int]:
    """The staff who are online and may read a request."""
    online = filter(None, map(sessions.presence, sessions.staff_ids()))
    return [each.person.id for each in online if requests.visible(each.person).filter(pk=request.pk).exists()]


def _tell_of_request(event: events.RequestFiled) -> None:
    request = event.request
    notify.tell(
        _staff_for(request), notice(f"{event.who.name} has sent request {request.pk}: {request.subject}")
    )


def _tell_of_answer(event: events.RequestAnswered) -> None:
    who, request = event.who, event.request
    others = set(_staff_for(request) if request.account == who.account else [request.character]) - {who.id}
    notify.tell(
        others, notice(f"{screens.request_answered(event).text} Type 'request {request.pk}' to read it.")
    )
