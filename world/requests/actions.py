"""Filing, answering and assigning requests."""

from game.conflict import Player
from game.refusal import Refusal
from game.screen import Line, Screen, notice
from game.text import bare
from world.characters import fields, lookup
from world.core.actions import (
    Action,
    Id,
)
from world.models import Request
from world.requests import requests
from world.stage import accounts


def filed(request: Request) -> Line:
    attached = " The recent scene is attached." if request.attachment else ""
    return notice(f"Request {request.pk} is with staff. You will be told when they answer.{attached}")


class FileRequest(Action, frozen=True):
    subject: str = ""
    text: str = ""

    def run(self, who: Player) -> Screen:
        return [filed(requests.submit(who, fields.subject(self.subject), fields.text(self.text)))]


class AnswerRequest(Action, frozen=True):
    number: Id
    text: str = ""
    closes: bool = False

    def run(self, who: Player) -> Screen:
        request = requests.get(who, self.number)
        text = fields.text(self.text or ("Closed." if self.closes else ""))
        return [notice(requests.add_reply(who, request, text, close=self.closes))]


class AddPrivateNote(Action, frozen=True):
    number: Id
    text: str = ""

    def run(self, who: Player) -> Screen:
        requests.add_private_note(who, requests.get(who, self.number), fields.text(self.text))
        return [notice(f"Your note is on request {self.number}, for staff alone.")]


class AssignRequest(Action, frozen=True):
    number: Id
    to: str = "me"

    def run(self, who: Player) -> Screen:
        if not accounts.is_staff(who):
            raise Refusal("Only staff take requests in hand.")
        assignee = None if bare(self.to) == "none" else lookup.find(self.to, who)
        requests.assign(who, request := requests.get(who, self.number), assignee)
        return [notice(f"Request {request.pk} is with {request.assignee_name or 'nobody in particular'}.")]
