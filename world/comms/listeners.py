"""Bringing each message, or word of it, to those it is for."""

from game.screen import Hint, in_pane, notice
from world.boards import boards
from world.characters import blocking
from world.characters.events import Deleting
from world.comms import events
from world.core.app import App
from world.mail import mail
from world.models import Board, Request
from world.requests import requests
from world.requests import screens as request_screens
from world.stage import accounts, notify, sessions


def register(app: App) -> None:
    app.text(mail.LETTER, mail.SENT, boards.TEXT, requests.TEXT, requests.NOTE)
    app.listener(events.LetterDelivered, _tell_of_letter)
    app.listener(events.PostMade, _tell_of_post)
    app.listener(events.RequestFiled, _tell_of_request)
    app.listener(events.RequestAnswered, _tell_of_answer)
    app.listener(events.RequestAssigned, _tell_of_assignment, in_transaction=True)
    app.listener(events.RequestNoted, _tell_of_note)
    app.listener(Deleting, lambda event: mail.empty_mailbox(event.character), in_transaction=True)


def _tell_of_letter(event: events.LetterDelivered) -> None:
    said = f"You have new mail from {event.letter.sender_name}. Type 'mail {event.letter.number}' to read it."
    notify.tell([event.letter.recipient], in_pane("mail", notice(said)))


def _tell_of_post(event: events.PostMade) -> None:
    who, post = event.who, event.post
    online = [each.person for each in sessions.online() if not blocking.between(who, each.person)]
    if Board.objects.filter(name=post.board, access="staff").exists():
        online = list(filter(accounts.is_staff, online))
    if first := post.parent:  # a reply is news only to those who have written under the same post
        writers = {first.account, *boards.replies(who, first).values_list("account", flat=True)}
        online = [each for each in online if each.account in writers]
    did = f"has {'replied' if first else 'posted'} on {post.board}, under the subject: {post.subject}"
    notify.tell(
        (each.id for each in online),
        in_pane("boards", notice(f"{who.name} {did}")),
        Hint(f"bb {post.board}/{post.pk}", "Read it."),
    )


def _staff_for(request: Request) -> list[int]:
    """The staff who are online and may read a request."""
    online = filter(None, map(sessions.presence, sessions.staff_ids()))
    return [each.person.id for each in online if requests.visible(each.person).filter(pk=request.pk).exists()]


def _tell_of_request(event: events.RequestFiled) -> None:
    request = event.request
    notify.tell(
        _staff_for(request),
        in_pane("requests", notice(f"{event.who.name} has sent request {request.pk}: {request.subject}")),
    )
    for each in event.dropped:
        said = f"Request {each}, which you closed before staff wrote on it, is deleted to make room."
        notify.tell([event.who.id], notice(said))


def _tell_of_answer(event: events.RequestAnswered) -> None:
    who, request = event.who, event.request
    others = set(_staff_for(request) if request.account == who.account else [request.character]) - {who.id}
    said = f"{request_screens.request_answered(event).text} Type 'request {request.pk}' to read it."
    notify.tell(others, in_pane("requests", notice(said)))


def _tell_of_assignment(event: events.RequestAssigned) -> None:
    request = event.request
    if request.assignee and request.assignee != event.who.id:
        notify.tell_or_keep(
            request.assignee,
            notice(f"{event.who.name} has given you request {request.pk}: {request.subject}"),
            sender=event.who,
        )


def _tell_of_note(event: events.RequestNoted) -> None:
    request = event.request
    if (assignee := sessions.presence(request.assignee or 0)) and requests.is_handler(
        assignee.person, request
    ):
        notify.tell(
            {assignee.person.id} - {event.who.id},
            notice(f"{event.who.name} has added a note to request {request.pk}."),
        )
