"""What the web site answers when the Server cannot."""

from typing import Any

from evennia.server.portal.amp import DUMMYSESSION
from twisted.internet.defer import Deferred
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from server.runtime import reactor

_PATIENCE = 5


def unavailable(request: Any, text: str) -> bytes:
    request.setResponseCode(503)
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    request.setHeader("Cache-Control", "no-store")
    request.setHeader("Retry-After", "10")
    return f"{text}\n".encode()


class NotRunning(Resource):
    isLeaf = True

    def render(self, request: Any) -> bytes:
        return unavailable(request, "The game is not running just now. It is trying to start.")


class IfAnswering(Resource):
    """Passes a request on once the Server has answered over the link that commands take.

    A hung Server would otherwise leave a monitor waiting, with no word of why.
    """

    isLeaf = True

    def __init__(self, link: Any, page: Any) -> None:
        super().__init__()
        self._link, self._page = link, page

    def render(self, request: Any) -> int:
        gone: list[object] = []
        request.notifyFinish().addErrback(gone.append)

        def finish(answer: object) -> None:
            if gone:
                return
            if answer == {}:
                self._page.render(request)
            else:
                request.write(unavailable(request, "The game does not answer commands."))
                request.finish()

        answered: Deferred[object] = Deferred()  # of its own, since Evennia would log a timeout as a fault
        answered.addTimeout(_PATIENCE, reactor).addBoth(finish)
        self._link.send_MsgPortal2Server(DUMMYSESSION).chainDeferred(answered)
        return NOT_DONE_YET
