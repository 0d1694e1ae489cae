"""Passes web requests to the Server: one at a time from each address, and no faster than its share allows."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.proxy import ProxyClient, ProxyClientFactory
from twisted.web.resource import Resource, getChildForRequest
from twisted.web.server import NOT_DONE_YET

from server.portal import crashes, outage
from server.portal.budgets import Budgets, address_key
from server.runtime import reactor

COST_HEADER = "X-Sayso-Cost"
"""The CPU seconds that a page took. The Server sets it, and the Portal takes it out."""

_FREE_SECONDS = 5
_SHARES = 5
_MOST_WAITING = 200
_STOPPED = (
    "The game stopped before it had answered. Check whether that took effect, and try again in a moment."
)

type Finished = Callable[[float | None], None]
"""Given the seconds that a request took, or None if the Server died before answering."""


class _Client(ProxyClient):
    finished: Finished
    _cost: float | None = None

    def handleStatus(self, version: bytes, code: bytes, message: bytes) -> None:
        self._cost = 0
        super().handleStatus(version, code, message)

    def handleHeader(self, key: bytes, value: bytes) -> None:
        if key.lower() == COST_HEADER.lower().encode():
            self._cost = float(value)
        else:
            super().handleHeader(key, value)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        """Answer 503 if the Server died first. Twisted would send an empty page, with the status 200."""
        try:
            if self._cost is None:
                self.father.write(outage.unavailable(self.father, _STOPPED))
            super().connectionLost(reason)
        finally:
            self.finished(self._cost)


class _Factory(ProxyClientFactory):
    protocol = _Client

    def __init__(self, finished: Finished, *args: Any) -> None:
        super().__init__(*args)
        self._finished = finished

    def buildProtocol(self, addr: Any) -> _Client:
        client: _Client = super().buildProtocol(addr)
        client.finished = self._finished
        return client

    def clientConnectionFailed(self, connector: Any, reason: Failure) -> None:
        try:
            super().clientConnectionFailed(connector, reason)
        finally:
            self._finished(0)


@dataclass
class _Visit:
    request: Any
    page: Any
    key: bytes
    has_left: bool = False


class WebTurns:
    def __init__(self) -> None:
        self._queues: dict[str, deque[_Visit]] = {}
        """The waiting requests of each address. The first is with the Server, or held until the address's debt is paid."""
        self._budgets = Budgets(_FREE_SECONDS)
        self._crashes = crashes.Crashes()

    def add(self, address: str, request: Any, page: Any) -> bytes | int:
        visitor = address_key(address)
        queue = self._queues.setdefault(visitor, deque())
        if len(queue) >= _MOST_WAITING:
            return outage.unavailable(
                request, f"{_MOST_WAITING} requests from your address are waiting already."
            )
        request.content.seek(0)
        key = crashes.fingerprint(visitor.encode(), request.method, request.uri, request.content.read())
        visit = _Visit(request, page, key)
        queue.append(visit)
        request.notifyFinish().addErrback(lambda _: setattr(visit, "has_left", True))
        if len(queue) == 1:
            self._send(visitor)
        return NOT_DONE_YET

    def _send(self, visitor: str) -> None:
        queue = self._queues[visitor]
        while queue and (queue[0].has_left or self._crashes.is_barred(queue[0].key)):
            if not (visit := queue.popleft()).has_left:
                reactor.callLater(0, _refuse, visit)
        if not queue:
            del self._queues[visitor]
        elif wait := self._budgets.wait(visitor, _SHARES):
            reactor.callLater(wait, self._send, visitor)
        else:
            queue[0].page.proxyClientFactoryClass = partial(_Factory, partial(self._finish, visitor))
            try:
                queue[0].page.render(queue[0].request)
            except Exception:
                # Such as a query that is not UTF-8. The requests behind it must not wait for ever.
                queue[0].request.processingFailed(Failure())
                reactor.callLater(0, self._finish, visitor, 0)

    def _finish(self, visitor: str, cost: float | None) -> None:
        visit = self._queues[visitor].popleft()
        if cost is None:
            self._crashes.note(visit.key)
        elif cost:
            self._crashes.forget(visit.key)
            self._budgets.charge(visitor, cost, _SHARES)
        self._send(visitor)


def _refuse(visit: _Visit) -> None:
    if not visit.has_left:
        visit.request.write(outage.unavailable(visit.request, crashes.REFUSAL))
        visit.request.finish()


class InTurn(Resource):
    """A page of the Server's, which is asked for when its turn comes."""

    isLeaf = True

    def __init__(self, turns: WebTurns, address: str, page: Any) -> None:
        super().__init__()
        self._turns, self._address, self._page = turns, address, page

    def render(self, request: Any) -> bytes | int:
        return self._turns.add(self._address, request, getChildForRequest(self._page, request))
